// Several maps at once, each read in the light of the others.
#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "core/base/fail.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/formats/rooms/tiled_rooms.hpp"
#include "core/io/json.hpp"
#include "core/templates/painting_limits.hpp"

namespace warren {
namespace {

namespace fs = std::filesystem;

constexpr int deepest_subfolder = 3;

bool is_map_file(const Path& file) {
  const std::string extension = lowercase(path_text(file.extension()));
  if (extension != ".json") return extension == ".tmx" || extension == ".tmj";
  std::string text;
  try {
    text = read_file(file);
    // Warren's own files may be large, and are not worth parsing here.
    if (text.find("\"warren-") < 100) return false;
    const JsonTree tree(text);
    return tree.root().find("layers") && tree.root().find("tilewidth") && !tree.root().find("format");
  } catch (const Error&) {
    // A damaged map is listed, so that its fault is told.
    return std::ranges::any_of(std::array{"\"tilelayer\"", "\"infinite\""},
                               [&](const char* word) { return text.find(word) != std::string::npos; });
  }
}

void add_maps_in(const Path& folder, int depth, std::set<Path>& files) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    std::error_code ignored;
    if (path_text(entry->path().filename()).starts_with('.')) continue;
    if (!entry->is_directory(ignored)) {
      if (is_map_file(entry->path())) files.insert(entry->path());
    } else if (depth < deepest_subfolder) {
      add_maps_in(entry->path(), depth + 1, files);
    }
    if (files.size() > limits::templates)
      fail_with(code::bad_file, "{} has more than {} maps, which is the limit.", path_text(folder),
                limits::templates);
  }
  if (error && depth == 0)
    fail_with(code::cannot_read, "Cannot read {}: {}.", path_text(folder), error.message());
}

std::set<Path> maps_at(const std::vector<Path>& paths) {
  std::set<Path> files;
  for (const Path& path : paths) {
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) {
      add_maps_in(full_path(path), 0, files);
    } else {
      files.insert(full_path(path));
    }
  }
  // A game's copy in JSON beside the map that it was exported from.
  std::erase_if(files, [&](const Path& file) {
    return file.extension() != ".tmx" && files.contains(Path(file).replace_extension(".tmx"));
  });
  if (files.empty())
    fail_with(code::bad_file, "{} has no Tiled maps (.tmx, .tmj or .json).",
              joined(transformed(paths, path_text)));
  return files;
}

void withdraw(FoundRoom& found, std::string refusal) {
  found.art = found.room->painting;
  found.room.reset();
  found.notes.clear();
  found.refusal = std::move(refusal);
}

/// Where nearly all maps tell their walls plainly, one that does not is unfinished.
void refuse_unfinished(std::vector<FoundRoom>& all) {
  const auto plain =
      std::ranges::count_if(all, [](const FoundRoom& each) { return each.room && !each.guessed; });
  const auto guessed =
      std::ranges::count_if(all, [](const FoundRoom& each) { return each.room && each.guessed; });
  for (FoundRoom& each : all) {
    if (each.room && each.guessed && plain >= 4 * guessed)
      withdraw(each, "it has no walls of the kind that the other maps have");
  }
}

void name_apart(std::vector<FoundRoom>& all) {
  std::map<std::string, int> namesakes;
  for (const FoundRoom& each : all) namesakes[each.room ? each.room->name : ""] += 1;
  std::set<std::string> taken;
  for (FoundRoom& each : all) {
    if (!each.room) continue;
    std::string& name = each.room->name;
    const std::string plain =
        namesakes[name] > 1 ? path_text(each.file.parent_path().filename()) + '/' + name : name;
    name = plain;
    for (int number = 2; !taken.insert(name).second; ++number) name = fmt::format("{} {}", plain, number);
  }
}

/// A level has one size of tile, so the commonest is what the others are measured by.
void note_tile_sizes(std::vector<FoundRoom>& all) {
  std::map<std::pair<int, int>, int> counts;
  for (const FoundRoom& each : all) {
    if (each.room) ++counts[{each.room->painting->tile.x, each.room->painting->tile.y}];
  }
  if (counts.size() < 2) return;
  const auto [width, height] =
      std::ranges::max_element(counts, {}, [](const auto& size) { return size.second; })->first;
  for (FoundRoom& each : all) {
    if (const Point own = each.room ? each.room->painting->tile : Point{width, height};
        own != Point{width, height})
      each.notes.push_back(fmt::format("Its tiles are {} × {} pixels, and most rooms have {} × {}.", own.x,
                                       own.y, width, height));
  }
}

}  // namespace

bool names_rooms(const Path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored) || is_map_file(path);
}

std::vector<FoundRoom> read_rooms(const std::vector<Path>& paths, const RoomReading& reading,
                                  const Template& like) {
  std::vector<FoundRoom> all;
  std::size_t cells = 0;
  for (const Path& file : maps_at(paths)) {
    const FoundRoom& found = all.emplace_back(read_room(file, reading, like));
    if (const SharedPainting& art = found.room ? found.room->painting : found.art) cells += cell_count(*art);
    if (cells > limits::painted_cells)
      fail_with(code::bad_file, "The maps have more than {} tiles in their layers, which is the limit.",
                limits::painted_cells);
  }
  // Some games cut their doors wherever they need them.
  const auto closed = std::ranges::count_if(all, &FoundRoom::closed);
  if (reading.doors.empty() && closed > 1 && closed > 2 * std::ssize(usable_rooms(all))) {
    RoomReading on_each_side = reading;
    on_each_side.doors = "sides";
    for (FoundRoom& each : all) {
      if (!each.closed) continue;
      each = read_room(each.file, on_each_side, like);
      each.notes.emplace_back("No way out is drawn, so Warren put a door spot on each side.");
    }
  }
  refuse_unfinished(all);
  name_apart(all);
  note_tile_sizes(all);
  return all;
}

std::vector<Template> usable_rooms(const std::vector<FoundRoom>& found) {
  std::vector<Template> rooms;
  for (const FoundRoom& each : found) {
    if (each.room) rooms.push_back(*each.room);
  }
  return rooms;
}

std::string refusal_text(const FoundRoom& refused) {
  return fmt::format("{} cannot be used as a room: {}.", path_text(refused.file.filename()), refused.refusal);
}

std::vector<std::string> remarks_on(const std::vector<FoundRoom>& found) {
  std::vector<std::string> remarks;
  std::map<std::string, std::vector<std::string>> maps_by_note;
  for (const FoundRoom& each : found) {
    if (!each.room) remarks.push_back(refusal_text(each));
    for (const std::string& note : each.notes) maps_by_note[note].push_back(path_text(each.file.filename()));
  }
  for (const auto& [note, maps] : maps_by_note) {
    remarks.push_back(maps.size() <= 3
                          ? fmt::format("{}: {}", joined(maps), note)
                          : fmt::format("{} and {} more maps: {}", maps[0], maps.size() - 1, note));
  }
  return remarks;
}

}  // namespace warren
