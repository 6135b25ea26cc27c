#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "warren/furnishing.hpp"
#include "warren/geometry.hpp"
#include "warren/params.hpp"
#include "warren/tileset.hpp"

namespace warren {

/// Positive, and unique among the rooms, among the doors, or among the markers. 0 means none.
using Id = int;

/// A named value that Warren carries without interpreting it.
struct Field {
  std::string name;
  std::string json;
  friend bool operator==(const Field&, const Field&) = default;
};
using Fields = std::vector<Field>;

/// What a designer, or another program, has attached to a room, door or marker.
struct Details {
  std::string name;
  std::string note;
  Fields properties;
  Fields unknown;  ///< fields of the file that this version does not know
  friend bool operator==(const Details&, const Details&) = default;
};

/// Names of things that a player can gain: keys, items, the pull of a lever. Things of one name are
/// interchangeable, on all floors. The list is in order, and a name that stands twice is two things.
using Things = std::vector<std::string>;

enum class RoomKind { room, corridor };
/// How a room's outline is drawn. Its floor is its rects, whichever this is.
enum class RoomShape { plain, round, cave };

/// How a template lies: mirrored from left to right if that is set, and then turned clockwise by quarters.
struct Orientation {
  int turns = 0;  ///< 0 to 3
  bool mirrored = false;
  friend bool operator==(Orientation, Orientation) = default;
};

struct Room {
  Id id = 0;
  RoomKind kind = RoomKind::room;
  Shape rects;       ///< floor, in one piece; walls are derived
  std::string role;  ///< "start", "boss", any other word, or empty
  bool pinned = false;
  Details details;
  std::string made_from;  ///< the name of its template, if it had one
  int number = 0;         ///< what the map calls it; rooms with 0 take the free numbers in order of id
  std::vector<Point>
      spots;           ///< the only wall tiles where it takes new doors; with none, its template decides
  std::string node;    ///< the id of the flow's node that it stands for
  int node_place = 0;  ///< which of that node's chain of rooms it is, from 0
  RoomShape shape = RoomShape::plain;
  bool keeps_contents = false;  ///< its scattered markers were edited by hand, so no rule scatters here again
  std::optional<int> intensity;  ///< how hard it is meant to be, from 0 to 100
  std::string purpose;           ///< what it is furnished as, such as "library"
  bool keeps_purpose = false;    ///< the designer chose the purpose, or chose none, so the theme does not
  std::optional<Orientation> placed;  ///< of its template, whose floor then has the corner of the room's
  friend bool operator==(const Room&, const Room&) = default;
};

enum class DoorKind { door, open, secret, locked, exit, barred, sealed, barred_door };

/// The other end of linked stairs.
struct StairsEnd {
  Id door = 0;        ///< 0 if they are not linked
  std::string floor;  ///< empty for the same one

  friend bool operator==(const StairsEnd&, const StairsEnd&) = default;
};

/// A floor's main stairs: those by which a player arrives, and those to the next floor.
enum class Flight { none, up, down };

struct Door {
  Id id = 0;
  DoorKind kind = DoorKind::door;
  Point at;                   ///< a wall tile
  int span = 1;               ///< tiles, running right or down along the wall
  std::array<Id, 2> rooms{};  ///< the second is 0 for a door with one room
  Things needs;               ///< all that a player must have to open it; then it stays open
  Details details;
  bool one_way = false;          ///< passed only from the first room; of stairs, only from this end
  StairsEnd to;                  ///< of an exit; both ends name each other
  Flight flight = Flight::none;  ///< of an exit
  bool shortcut = false;         ///< with `one_way`: once it has been passed, it leads both ways
  bool secret = false;           ///< of an exit: it looks like wall until it is found
  bool arrival_only = false;     ///< of an exit whose other end is one-way
  friend bool operator==(const Door&, const Door&) = default;
};

/// The way that the front of a thing points. A thing with none is drawn as if it faced south.
enum class Facing { none, north, east, south, west };

struct Marker {
  Id id = 0;
  std::string kind;  ///< "key", "chest", "enemy", "rock" or any other word
  Point at;          ///< the top left tile of its footprint, which is all floor
  Details details;
  bool blocks = false;  ///< cannot be walked over; a "rock" or a "pit" never can
  std::string rule;     ///< what placed it: a row of the contents table, "room.purpose" or "room.stock"
  std::optional<bool> visible;  ///< on the players' pictures; with none, its kind decides
  Point offset;                 ///< where it is drawn, in hundredths of a tile from the middle of its own
  std::string gives;            ///< the thing that a player gains here, if any
  Point size{1, 1};             ///< of its footprint, as it lies on the map
  Facing facing = Facing::none;

  [[nodiscard]] Rect footprint() const { return {at.x, at.y, size.x, size.y}; }
  friend bool operator==(const Marker&, const Marker&) = default;
};

/// Rooms, doors and markers. Each list is in order of id.
struct Plan {
  std::vector<Room> rooms;
  std::vector<Door> doors;
  std::vector<Marker> markers;
  Shape no_build;  ///< where generators lay no floor
  Things used_up;  ///< those that a lock consumes, each once; all others last
  friend bool operator==(const Plan&, const Plan&) = default;
};

/// Confines a generation to part of the map.
struct Patch {
  Rect area;
  int rooms = 0;      ///< how many to grow there, in place of the recipe's count
  int variation = 0;  ///< added to the seed, which stays that of the map around it
  friend bool operator==(const Patch&, const Patch&) = default;
};

/// How growth may come to one of the kept rooms.
struct PinAccess {
  Id room = 0;
  bool entrance = false;     ///< it lies before the locks and secret doors of the kept rooms that it leads to
  std::vector<Point> spots;  ///< the only wall tiles where it takes new doors; with none, any
  bool hidden = false;       ///< it had no open way from the start, so a secret door is the only new way in

  friend bool operator==(const PinAccess&, const PinAccess&) = default;
};

/// What a generation leaves as it is. The level grows to these rooms.
struct Pins : Plan {
  std::optional<Patch> patch;
  Fields unknown;
  std::vector<PinAccess> reach;  ///< for the kept rooms that limit how they may be entered, in order of room
  Things brought;                ///< what the kept locks need from other floors; a generation lays the rest
  friend bool operator==(const Pins&, const Pins&) = default;
};

/// A number from 0 to 2^64-1, or a word, which stands for its FNV-1a 64 hash.
class Seed {
 public:
  explicit Seed(std::uint64_t number = 1);
  /// Throws Error for empty text, a negative or fractional number, or one that is too large.
  static Seed parse(std::string_view text);

  [[nodiscard]] std::uint64_t number() const { return number_; }
  [[nodiscard]] std::string text() const;
  friend bool operator==(const Seed&, const Seed&) = default;

 private:
  std::uint64_t number_;
  std::string word_;
};

/// Which way a player passes a door on coming from the start.
enum class SpotWay { any, in, out };

/// What one of a template's door spots is kept for.
struct SpotRule {
  Point at;
  SpotWay way = SpotWay::any;
  std::string type;  ///< it joins only a spot of the same type
  friend bool operator==(const SpotRule&, const SpotRule&) = default;
};

struct Painting;
/// A template's own art, which painting.hpp describes. It is null if there is none.
struct SharedPainting : std::shared_ptr<const Painting> {
  friend bool operator==(const SharedPainting& a, const SharedPainting& b);
};

/// A room drawn by hand, for generators to use.
struct Template {
  std::string name;
  Shape rects;
  std::vector<Point> spots;        ///< the wall tiles where doors may go
  std::vector<Marker> markers;     ///< their ids mean nothing
  std::vector<std::string> roles;  ///< that it serves; with none, it serves rooms that have no role
  int weight = 10;                 ///< 0 to 100
  int difficulty = 1;              ///< 1 for near the start to 5 for farthest from it
  int most = 0;                    ///< in one level; 0 is no limit
  bool turns = true;
  bool mirrors = true;
  Fields unknown;
  Details room;  ///< what each room that is made from it begins with
  RoomShape shape = RoomShape::plain;
  std::vector<SpotRule> spot_rules;  ///< only of the spots that are not for any door
  SharedPainting painting;
  friend bool operator==(const Template&, const Template&) = default;
};

/// A room that a flow asks for, or a chain of them.
struct FlowNode {
  std::string id;
  std::string role;
  Details details;
  Range width;  ///< of its floor; 0..0 leaves it to the recipe
  Range height;
  std::vector<std::string> templates;  ///< names among the recipe's, of which it takes one
  std::vector<std::string> gives;      ///< the things that lie in it
  Range rooms{1, 1};
  Chance chance{Chance::certain};
  RoomKind kind = RoomKind::room;      ///< a corridor is a place where ways meet
  Point at;                            ///< where the editor shows it
  RoomShape shape = RoomShape::plain;  ///< plain leaves it to the recipe's chances
  Things may_give;                     ///< each lies in one of the nodes that list it
  std::optional<int> intensity;        ///< of its rooms
  std::optional<Range> last_rooms;     ///< on the last floor, if that is to differ
  std::optional<Chance> last_chance;

  friend bool operator==(const FlowNode&, const FlowNode&) = default;
};

/// What an edge insists on.
enum class Passage { any, door, corridor };

/// One of the ways to fill a slot.
struct SlotChoice {
  std::string pattern;             ///< empty for the edge as it is drawn
  int weight = 10;                 ///< 0 to 100
  std::optional<int> last_weight;  ///< on the last floor, if that is to differ
  friend bool operator==(const SlotChoice&, const SlotChoice&) = default;
};

/// What an edge leaves to the seed.
struct EdgeOdds {
  Chance chance{Chance::certain};
  std::optional<Chance> last_chance;
  bool alternative = false;      ///< of the alternatives that lead to one node, each seed has one
  std::vector<SlotChoice> slot;  ///< each seed puts one of these in its place
  friend bool operator==(const EdgeOdds&, const EdgeOdds&) = default;
};

struct FlowEdge {
  std::string from;
  std::string to;
  DoorKind kind = DoorKind::door;  ///< any kind but sealed; exit is linked stairs
  Things needs;                    ///< of a lock, or of stairs
  bool one_way = false;
  Passage passage = Passage::any;
  Details details;        ///< for its door
  bool shortcut = false;  ///< as of a door
  bool secret = false;    ///< of stairs
  EdgeOdds odds;

  friend bool operator==(const FlowEdge&, const FlowEdge&) = default;
};

/// The structure that the generator `flow` gives every level.
struct Flow {
  std::vector<FlowNode> nodes;
  std::vector<FlowEdge> edges;
  Fields unknown;
  // What the flow says of its things. Each list has a name once.
  Things used_up;
  Things brought;  ///< a player has them from another floor
  Things items;    ///< their markers are items, and not keys
  Things levers;
  std::vector<Flow> patterns;  ///< the designer's own, for its slots and for theirs
  std::string name;            ///< of a pattern
  std::string note;
  Chance depth;  ///< how far its floor is from the first to the last, if it has values that ramp

  friend bool operator==(const Flow&, const Flow&) = default;
};

/// What a project asks of one of its floors.
struct FloorPlace {
  /// Main stairs to have, with where they lead. Stairs up that lead nowhere are the entrance.
  std::optional<StairsEnd> up;
  std::optional<StairsEnd> down;
  bool down_at_exit = false;          ///< even if the exit does not lie beyond the boss
  std::optional<Point> down_from_up;  ///< how the two are to lie, if their rooms allow that
  Point origin;                       ///< where the generator's tile (0,0) goes
  std::string mark;                   ///< such as "II", which ends the names of the floor's own keys

  friend bool operator==(const FloorPlace&, const FloorPlace&) = default;
};

/// All that is needed to generate a layout. Within a release, a recipe gives the same layout everywhere.
struct Recipe {
  std::string generator;
  Seed seed;
  Params params;
  Pins keep;
  Fields unknown_params;  ///< a recipe with any of these is kept, but cannot be generated
  Fields unknown;
  std::vector<Template> templates;
  Flow flow;
  FloorPlace place;
  int revision = 0;   ///< of the generator that made the map; 0 stands for the present one
  int brief_try = 0;  ///< how many levels the seed gave that missed the brief, before this one
  Furnishing furnishing;
  StockPlace stock_place;
  std::optional<Chance> depth;  ///< how far its floor is from the first to the last, if its templates ask

  friend bool operator==(const Recipe&, const Recipe&) = default;
};

/// The grid that rooms sit on. Cell (0,0) has its floor at `origin`.
struct Lattice {
  int cell_width = 1;
  int cell_height = 1;
  int gap_x = 0;  ///< earth between the walls of two cells; 0 shares one wall
  int gap_y = 0;
  Fields unknown;
  Point origin;  ///< that of its layout
  friend bool operator==(const Lattice&, const Lattice&) = default;
};

/// How the markers of one kind look, and the properties that they have unless they say otherwise.
struct MarkerKind {
  std::string name;
  std::string color;  ///< one of the colours of room rules; empty for the usual one
  std::string icon;   ///< likewise
  Fields properties;
  Fields unknown;
  friend bool operator==(const MarkerKind&, const MarkerKind&) = default;
};

/// Words that the designer has written on the map. They may lie on rock as well as on floor.
struct Label {
  std::string text;
  Point at;              ///< its middle, in hundredths of a tile
  int size = 100;        ///< the height of its letters, in hundredths of a tile
  bool visible = false;  ///< on the players' pictures
  friend bool operator==(const Label&, const Label&) = default;
};

struct Story;
/// How changes of the recipe have altered a map since it was generated. It is null if none has.
struct SharedStory : std::shared_ptr<const Story> {
  friend bool operator==(const SharedStory& a, const SharedStory& b);
};

/// A level, and the recipe that it came from if there was one.
struct Layout : Plan {
  std::optional<Recipe> recipe;
  std::optional<Lattice> lattice;
  std::optional<Rect> bounds;  ///< the ground that the generator was given, outer walls included
  bool frozen = false;         ///< the editor refuses to change it
  Fields unknown;
  std::vector<Seed> favourites;  ///< that the designer has starred
  std::string name;
  std::string note;
  std::vector<MarkerKind> marker_kinds;
  Point origin;  ///< how far it has been moved, as a floor, for its stairs to meet
  std::optional<Tileset> tileset;
  SharedStory story;
  Furnishing furnishing;  ///< of a layout that has no recipe to hold it
  std::vector<Label> labels;
  friend bool operator==(const Layout&, const Layout&) = default;
};

/// A marker's own properties, and then those of its kind that it does not have.
Fields properties_of(const Layout& layout, const Marker& marker);

}  // namespace warren
