#include "ui/state/files/room_maps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/system/system.hpp"

namespace warren::ui {
namespace {

Path map_of(const Template& room) {
  return room.painting ? path_from_utf8(room.painting->file) : Path();
}

/// The map, and the tilesets whose collision shapes may tell its walls.
std::vector<std::string> files_behind(const Template& room) {
  std::vector<std::string> files{room.painting->file};
  for (const PaintSheet& sheet : room.painting->sheets) {
    if (!sheet.source.empty()) files.push_back(sheet.source);
  }
  return files;
}

FoundRoom as_its_map_is(const Template& room) {
  return read_room(map_of(room), room.painting->reading, room);
}

bool differs_from_map(const Template& room) {
  const std::optional<Template> fresh = as_its_map_is(room).room;
  const auto drawn = [](const Template& each) {
    return std::tie(each.painting, each.rects, each.spots, each.markers);
  };
  return fresh && drawn(*fresh) != drawn(room);
}

}  // namespace

RoomMaps::RoomMaps(Session& session, Library& library)
    : session_(session), library_(library), job_([](const Request& asked, Progress*) {
        Answer answer{asked.serial, read_rooms(asked.paths, asked.reading,
                                               {.turns = asked.turns, .mirrors = asked.mirrors})};
        std::ranges::stable_partition(answer.found, [](const FoundRoom& each) { return !each.room; });
        return answer;
      }) {}

void RoomMaps::begin(std::vector<Path> paths) {
  for (Path& path : paths) path = full_path(path.has_filename() ? path : path.parent_path());
  request = {.paths = std::move(paths), .serial = request.serial + 1};
  unwanted.clear();
  library_.pictures.forget();
  std::vector<const Template*> earlier = library_.all();
  std::erase_if(earlier, [&](const Template* each) {
    return std::ranges::none_of(request.paths, [&](const Path& path) {
      return !map_of(*each).empty() && lies_within(path, map_of(*each));
    });
  });
  if (!earlier.empty()) {
    const RoomReading& first = earlier[0]->painting->reading;
    if (std::ranges::all_of(earlier, [&](const Template* each) { return each->painting->reading == first; }))
      request.reading = first;
    request.turns = std::ranges::all_of(earlier, &Template::turns);
    request.mirrors = std::ranges::all_of(earlier, &Template::mirrors);
  }
  // A first set of painted rooms would look odd among plain templates.
  std::error_code ignored;
  alone = mapped().empty() &&
          (request.paths.size() > 1 || std::filesystem::is_directory(request.paths[0], ignored));
}

const std::vector<FoundRoom>& RoomMaps::found() const {
  static const std::vector<FoundRoom> none;
  return job_.result() && job_.result()->serial == request.serial ? job_.result()->found : none;
}

std::vector<Template> RoomMaps::chosen() const {
  std::vector<Template> rooms = usable_rooms(found());
  std::erase_if(rooms, [&](const Template& each) { return unwanted.contains(map_of(each)); });
  return rooms;
}

bool RoomMaps::uses_others() const {
  return session_.recipe() != nullptr &&
         std::ranges::any_of(session_.recipe()->templates, [&](const Template& each) {
           return !has_item(found(), map_of(each), &FoundRoom::file);
         });
}

void RoomMaps::take() {
  std::vector<Template> rooms = chosen();
  const std::vector<const Template*> known = library_.all();
  for (Template& each : rooms) {
    const auto* same =
        first_where(known, [&](const Template* other) { return map_of(*other) == map_of(each); });
    if (same != nullptr) each.name = (*same)->name;
    if (same == nullptr && library_.named(each.name) != nullptr)
      each.name = library_.unused_name(each.name, rooms);
  }
  end();
  for (const Template& each : rooms) library_.add(each);
  const std::string added = counted(std::ssize(rooms), "room");
  if (session_.recipe() == nullptr)
    return session_.notices.say(
        fmt::format("Added {} to the library. Drag one onto the map to stamp it.", added));
  alone ? library_.use_only(rooms) : library_.set_in_use(rooms, true);
}

std::vector<Template> RoomMaps::mapped() const {
  if (session_.recipe() == nullptr) return {};
  return filtered(session_.recipe()->templates, [](const Template& each) { return !map_of(each).empty(); });
}

void RoomMaps::update(const std::vector<Template>& stale) {
  std::vector<FoundRoom> read;
  std::vector<std::string> changed;
  std::vector<Library::Revision> revisions;
  session_.notices.current = {};
  for (const Template& old : stale) {
    outdated.erase(path_text(map_of(old).filename()));
    FoundRoom fresh = as_its_map_is(old);
    if (fresh.room == old) continue;
    if (fresh.room) {
      revisions.push_back({old, *fresh.room});
      changed.push_back(path_text(fresh.file.filename()));
    }
    read.push_back(std::move(fresh));
  }
  library_.revise(revisions);
  const auto refused = filtered(read, [](const FoundRoom& each) { return !each.room; });
  if (!refused.empty())
    return session_.notices.warn(joined(remarks_on(refused), "\n") + " The level keeps what it had.");
  // A room that no longer fits has left its warning.
  if (changed.empty() || session_.notices.current.level != Notice::Level::info) return;
  session_.notices.say(fmt::format("Read {} again. {}",
                                   changed.size() == 1 ? changed[0] : counted(std::ssize(changed), "map"),
                                   read.size() == 1 ? joined(read[0].notes, " ") : ""));
}

void RoomMaps::read_again() {
  library_.pictures.forget();
  outdated.clear();
  update(mapped());
  if (session_.notices.current.text.empty()) session_.notices.say("The level has what its maps have.");
}

void RoomMaps::watch_files() {
  if (std::exchange(document_, session_.documents()) != document_) {
    watches_.clear();
    outdated.clear();
  }
  std::map<std::string, ChangeWatch> watched;
  std::set<std::string> saved;
  std::vector<Template> stale;
  for (const Template& each : mapped()) {
    const std::vector<std::string> files = files_behind(each);
    for (const std::string& file : files) {
      const auto old = watches_.find(file);
      const auto [watch, fresh] =
          watched.try_emplace(file, old != watches_.end() ? old->second : ChangeWatch());
      std::error_code missing;
      if (fresh && watch->second.changed(path_from_utf8(file)) && old != watches_.end() &&
          std::filesystem::exists(path_from_utf8(file), missing))
        saved.insert(file);
    }
    if (std::ranges::any_of(files, [&](const std::string& file) { return saved.contains(file); })) {
      stale.push_back(each);
    } else if (!watches_.contains(files[0]) && differs_from_map(each)) {
      outdated.insert(path_text(map_of(each).filename()));
    }
  }
  watches_ = std::move(watched);
  if (!stale.empty()) update(stale);
}

}  // namespace warren::ui
