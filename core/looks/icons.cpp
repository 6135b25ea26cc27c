#include "core/looks/icons.hpp"

#include <initializer_list>
#include <string_view>
#include <utility>

#include "core/base/text.hpp"

namespace warren::icon {

char stand_in(char32_t icon) {
  static const std::initializer_list<std::pair<std::string_view, char>> letters{
      {asterisk, '+'},     {back, '<'},      {ban, '/'},       {basket, 'u'},       {bed, 'b'},
      {block, '#'},        {bolt, 'z'},      {book, 'B'},      {brush, 'P'},        {bug, 'g'},
      {bulb, 'i'},         {check, 'v'},     {half_disc, 'D'}, {circle, 'O'},       {rosette, '&'},
      {close, 'x'},        {cube, '3'},      {door, 'D'},      {dot, 'o'},          {drop, '~'},
      {duplicate, 'd'},    {eraser, 'E'},    {error, '!'},     {eye, '?'},          {file, 'f'},
      {fire, '^'},         {first, '['},     {fit, 'F'},       {flag, 'S'},         {flask, 'Y'},
      {folder, '/'},       {forward, '>'},   {gem, '$'},       {grid, '#'},         {heart, 'H'},
      {home, 'h'},         {hourglass, '%'}, {key, 'K'},       {last, ']'},         {leaf, 'l'},
      {lock, 'L'},         {marker, 'M'},    {merge, 'J'},     {mirror_x, '-'},     {mirror_y, '|'},
      {note, 'N'},         {open, 'v'},      {parent, '^'},    {pause, '='},        {paw, 'w'},
      {picture, 'I'},      {pin, 'p'},       {play, '>'},      {plus, '+'},         {pointer, 'V'},
      {puzzle, 'T'},       {ramp, '/'},      {redo, '}'},      {road, '='},         {scissors, '%'},
      {search, '?'},       {shield, 'W'},    {shuffle, 'R'},   {shut, '>'},         {snowflake, '*'},
      {square, 'A'},       {stairs, 'Z'},    {star, '*'},      {star_outline, '.'}, {step_back, '('},
      {step_forward, ')'}, {target, '@'},    {trash, 'X'},     {undo, '{'},         {unlink, 'u'},
      {walker, '@'},       {wand, 't'},      {warning, '!'},   {text, 'T'}};
  for (auto [glyph, letter] : letters) {
    if (take_character(glyph) == icon) return letter;
  }
  return '*';
}

}  // namespace warren::icon
