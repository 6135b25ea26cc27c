#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/formats/rooms/tiled_rooms.hpp"
#include "ui/kit/job.hpp"
#include "ui/state/files/library.hpp"
#include "ui/state/files/shared_file.hpp"

namespace warren::ui {

/// The designer's Tiled maps: those that are on their way into the library, and those that the level's
/// templates were read from.
class RoomMaps {
 public:
  /// Which maps are being brought in, and how they are read.
  struct Request {
    std::vector<Path> paths;
    RoomReading reading;
    bool turns = false;
    bool mirrors = false;
    int serial = 0;  ///< so that maps that are dropped again are read again
    friend bool operator==(const Request&, const Request&) = default;
  };

  RoomMaps(Session& session, Library& library);

  /// Maps that were brought in before are read as they were then.
  void begin(std::vector<Path> paths);
  /// Reads the maps in the background whenever the request has changed. Call it every frame while they show.
  void poll() { job_.want(request); }
  [[nodiscard]] bool busy() const { return job_.busy(); }
  /// The refused maps come first. It is empty until the maps have been read once.
  [[nodiscard]] const std::vector<FoundRoom>& found() const;
  /// Why there is nothing to show, such as a folder with no maps.
  [[nodiscard]] std::string refusal() const { return busy() ? "" : job_.refusal(); }
  /// The templates that `take` adds.
  [[nodiscard]] std::vector<Template> chosen() const;
  /// Whether the level uses templates that are not from these maps.
  [[nodiscard]] bool uses_others() const;
  void take();
  /// Forgets what was found.
  void end() {
    job_.drop();
    ++request.serial;
  }

  /// Updates the level from each map or tileset that has been saved since the last look.
  void watch_files();
  [[nodiscard]] bool watches_files() const { return !watches_.empty(); }
  /// Updates the level from all its maps.
  void read_again();

  /// The names of the files that changed while the level was closed, until the designer has answered.
  std::set<std::string> outdated;
  Request request;
  std::set<Path> unwanted;  ///< maps that the designer leaves out
  bool alone = false;       ///< the rooms take the place of the templates in use

 private:
  struct Answer {
    int serial = 0;
    std::vector<FoundRoom> found;
  };
  /// Copies of the level's templates that have a map.
  [[nodiscard]] std::vector<Template> mapped() const;
  void update(const std::vector<Template>& stale);

  Session& session_;
  Library& library_;
  std::map<std::string, ChangeWatch> watches_;  ///< by path
  int document_ = 0;                            ///< that the watches are for
  Job<Request, Answer> job_;
};

}  // namespace warren::ui
