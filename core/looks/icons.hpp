#pragma once

#include <string_view>

namespace warren::icon {

// Characters of Font Awesome 4, which later versions also have.
inline constexpr const char* asterisk = "\uf069";
inline constexpr const char* back = "\uf060";
inline constexpr const char* ban = "\uf05e";
inline constexpr const char* basket = "\uf291";
inline constexpr const char* bed = "\uf236";
inline constexpr const char* block = "\uf0c8";
inline constexpr const char* bolt = "\uf0e7";
inline constexpr const char* book = "\uf02d";
inline constexpr const char* brush = "\uf1fc";
inline constexpr const char* bug = "\uf188";
inline constexpr const char* bulb = "\uf0eb";
inline constexpr const char* check = "\uf00c";
inline constexpr const char* circle = "\uf1db";
inline constexpr const char* close = "\uf00d";
inline constexpr const char* cube = "\uf1b2";
inline constexpr const char* door = "\uf090";
inline constexpr const char* dot = "\uf111";
inline constexpr const char* drop = "\uf043";
inline constexpr const char* duplicate = "\uf24d";
inline constexpr const char* eraser = "\uf12d";
inline constexpr const char* error = "\uf057";
inline constexpr const char* eye = "\uf070";
inline constexpr const char* file = "\uf0f6";
inline constexpr const char* fire = "\uf06d";
inline constexpr const char* first = "\uf049";
inline constexpr const char* fit = "\uf065";
inline constexpr const char* flag = "\uf024";
inline constexpr const char* flask = "\uf0c3";
inline constexpr const char* folder = "\uf07b";
inline constexpr const char* forward = "\uf061";
inline constexpr const char* gem = "\uf219";
inline constexpr const char* grid = "\uf00a";
inline constexpr const char* half_disc = "\uf042";
inline constexpr const char* heart = "\uf004";
inline constexpr const char* home = "\uf015";
inline constexpr const char* hourglass = "\uf252";
inline constexpr const char* key = "\uf084";
inline constexpr const char* last = "\uf050";
inline constexpr const char* leaf = "\uf06c";
inline constexpr const char* lock = "\uf023";
inline constexpr const char* marker = "\uf041";
inline constexpr const char* merge = "\uf247";
inline constexpr const char* mirror_x = "\uf07e";
inline constexpr const char* mirror_y = "\uf07d";
inline constexpr const char* note = "\uf249";
inline constexpr const char* open = "\uf0d7";
inline constexpr const char* parent = "\uf148";
inline constexpr const char* pause = "\uf04c";
inline constexpr const char* paw = "\uf1b0";
inline constexpr const char* picture = "\uf03e";
inline constexpr const char* pin = "\uf08d";
inline constexpr const char* play = "\uf04b";
inline constexpr const char* plus = "\uf067";
inline constexpr const char* pointer = "\uf245";
inline constexpr const char* puzzle = "\uf12e";
inline constexpr const char* ramp = "\uf201";
inline constexpr const char* redo = "\uf01e";
inline constexpr const char* road = "\uf018";
inline constexpr const char* rosette = "\uf0a3";
inline constexpr const char* scissors = "\uf0c4";
inline constexpr const char* search = "\uf002";
inline constexpr const char* shield = "\uf132";
inline constexpr const char* shuffle = "\uf074";
inline constexpr const char* shut = "\uf0da";
inline constexpr const char* snowflake = "\uf2dc";
inline constexpr const char* square = "\uf096";
inline constexpr const char* stairs = "\uf161";
inline constexpr const char* star = "\uf005";
inline constexpr const char* star_outline = "\uf006";
inline constexpr const char* step_back = "\uf048";
inline constexpr const char* step_forward = "\uf051";
inline constexpr const char* target = "\uf140";
inline constexpr const char* text = "\uf031";
inline constexpr const char* trash = "\uf1f8";
inline constexpr const char* undo = "\uf0e2";
inline constexpr const char* unlink = "\uf127";
inline constexpr const char* walker = "\uf183";
inline constexpr const char* wand = "\uf0d0";
inline constexpr const char* warning = "\uf071";

// Characters that no font has. `drawn_icons.cpp` draws them.
inline constexpr const char* cave = "\ue000";
inline constexpr const char* chest = "\ue001";
inline constexpr const char* crown = "\ue002";
inline constexpr const char* scales = "\ue003";
inline constexpr const char* skull = "\ue004";
inline constexpr const char* torch = "\ue005";
inline constexpr const char* trap = "\ue006";
inline constexpr const char* lever = "\ue007";
/// The bytes that those characters begin with.
inline constexpr std::string_view drawn_prefix = "\xEE\x80";

// The range of the font's characters.
inline constexpr char16_t lowest = 0xF000;
inline constexpr char16_t highest = 0xF2E0;

/// What is drawn for an icon where there is no Font Awesome.
char stand_in(char32_t icon);

}  // namespace warren::icon
