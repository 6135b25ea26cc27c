#include "ui/state/files/settings.hpp"

#include <algorithm>
#include <array>

#include "core/base/fail.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/generate/catalog.hpp"
#include "core/io/json.hpp"
#include "warren/file.hpp"

namespace warren::ui {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_recent = 10;

/// The one list of what is stored, for reading and for writing.
template <class S, class Number, class Flag>
void for_each_setting(S& s, Number number, Flag flag) {
  number("window_width", s.window_width, Range{320, 16'384});
  number("window_height", s.window_height, Range{240, 16'384});
  flag("maximized", s.maximized);
  number("scale_percent", s.scale_percent, Range{0, 300});
  number("left_width", s.left_width, Range{0, 2000});
  number("right_width", s.right_width, Range{0, 2000});
  number("tiles_width", s.tiles_width, Range{0, 2000});
  number("inspector_percent", s.inspector_percent, Range{10, 90});
  flag("left_panel", s.left_panel);
  flag("right_panel", s.right_panel);
  flag("more_settings", s.more_settings);
  flag("light_theme", s.light_theme);
  number("palette", s.palette, Range{0, 100});
  flag("grid", s.grid);
  flag("tiles", s.tiles);
  flag("numbers", s.numbers);
  flag("legend", s.legend);
  flag("failed_tries", s.failed_tries);
  flag("snap", s.snap);
}

/// Settings are a convenience: what cannot be read is done without.
template <class Read>
bool succeeds(Read read) {
  try {
    read();
    return true;
  } catch (const Error&) {
    return false;
  }
}

constexpr std::array<std::pair<const char*, std::vector<Path> Settings::*>, 2> recent_lists{
    {{"recent", &Settings::recent}, {"recent_folders", &Settings::recent_folders}}};

Fields fields_of(const Settings& settings) {
  Fields fields;
  const auto add = [&](std::string name, auto value, auto... /*limits*/) {
    fields.push_back({std::move(name), json_value(value)});
  };
  for_each_setting(settings, add, add);
  add("export-format", std::string(info(settings.exports.format).name));
  for (const ExportOption& option : export_options())
    add("export-" + option.key, option.text(settings.exports));
  for (const auto& [name, list] : recent_lists) {
    fields.push_back({name, json_array(transformed(settings.*list, [](const Path& path) {
                        return json_string(path_text(path));
                      }))});
  }
  return fields;
}

void put_first(std::vector<Path>& list, Path path) {
  std::erase(list, path);
  list.insert(list.begin(), std::move(path));
  list.resize(std::min(list.size(), most_recent));
}

}  // namespace

void Settings::remember(const Path& file) {
  put_first(recent, file);
  remember_folder(recent[0].parent_path());
}

void Settings::remember_folder(const Path& folder) {
  put_first(recent_folders, folder);
}

Settings load_settings(const Path& file) {
  Settings settings;
  succeeds([&] {
    const JsonTree tree(read_file(file));
    JsonObject object(tree.root());
    for_each_setting(
        settings,
        [&](const char* name, int& value, Range limits) {
          succeeds([&] { value = object.required(name).whole(limits.min, limits.max); });
        },
        [&](const char* name, bool& value) { succeeds([&] { value = object.required(name).flag(); }); });
    succeeds([&] { settings.exports.format = format_named(object.required("export-format").string()); });
    for (const ExportOption& option : export_options())
      succeeds([&] { option.set(settings.exports, object.required("export-" + option.key).string()); });
    for (const auto& each : recent_lists) {
      std::vector<Path>& list = settings.*each.second;
      succeeds([&] {
        for (const Json path : object.required(each.first).items()) {
          if (list.size() < most_recent) list.push_back(path_from_utf8(path.string()));
        }
      });
    }
    // Releases before 0.3 kept one folder.
    if (settings.recent_folders.empty()) {
      const Path last = path_from_utf8(object.required("last_folder").string());
      if (!last.empty()) settings.remember_folder(last);
    }
  });
  return settings;
}

void save_settings(const Settings& settings, const Settings& before, const Path& file) {
  take_turn_with(file, [&] {
    Fields stored;
    std::error_code ignored;
    const bool readable = succeeds([&] {
      const JsonTree tree(read_file(file));
      stored = JsonObject(tree.root()).rest();
    });
    if (!readable) fs::rename(file, Path(file).concat(".unreadable"), ignored);

    Settings merged = settings;
    const Settings others = load_settings(file);
    for (const auto& [name, list] : recent_lists) {
      if (settings.*list == before.*list) continue;
      for (const Path& path : others.*list) {
        if ((merged.*list).size() < most_recent && !has_item(merged.*list, path))
          (merged.*list).push_back(path);
      }
    }
    const Fields old = fields_of(before);
    for (const Field& field : fields_of(merged)) {
      const auto there = std::ranges::find(stored, field.name, &Field::name);
      if (there == stored.end()) {
        stored.push_back(field);
      } else if (std::ranges::count(old, field) == 0) {
        *there = field;
      }
    }
    std::vector<std::string> members;
    for (const Field& field : stored) members.push_back(json_member(field.name, field.json));
    write_file(file, json_block("{}", members) + '\n');
  });
}

OwnPresets::OwnPresets(Path folder) : folder_(std::move(folder)) {
  keep_in_step();
}

void OwnPresets::keep_in_step() {
  bool changed = false;
  for (const Generator* generator : generators())
    changed = watches_[generator->name].changed(folder_ / generator->name) || changed;
  if (changed) read();
}

Path OwnPresets::file(const std::string& generator, const std::string& name) const {
  return folder_ / generator / path_from_utf8(name + ".json");
}

bool OwnPresets::has(const std::string& generator, const std::string& name) const {
  std::error_code ignored;
  return fs::exists(file(generator, name), ignored);
}

void OwnPresets::read() {
  entries_.clear();
  for (const Generator* generator : generators()) {
    std::error_code error;
    for (fs::directory_iterator entry(folder_ / generator->name, error), end; !error && entry != end;
         entry.increment(error)) {
      if (entry->path().extension() != ".json") continue;
      try {
        const Layout layout = load_layout(entry->path());
        if (layout.recipe && layout.recipe->generator == generator->name)
          entries_.push_back({path_text(entry->path().stem()), *layout.recipe});
      } catch (const Error& fault) {
        trouble = std::string("One of your presets cannot be used. ") + fault.what();
      }
    }
  }

  std::ranges::stable_sort(entries_, {}, &Entry::name);
}

void OwnPresets::save(const std::string& name, const Recipe& recipe) {
  if (name.empty() || name.starts_with('.') || name.find_first_of("/\\:*?\"<>|") != std::string::npos) {
    fail(
        "A preset's name is a file name too: it cannot be empty, begin with a dot, or have any of / \\ : * ? "
        "\" < > |");
  }
  Layout layout;
  layout.recipe = Recipe{.generator = recipe.generator,
                         .seed = Seed(),
                         .params = recipe.params,
                         .templates = recipe.templates,
                         .flow = recipe.flow};
  layout.recipe->furnishing = recipe.furnishing;
  layout.recipe->furnishing.stock.clear();  // tables belong to a level
  std::error_code reported_by_the_write;
  fs::create_directories(folder_ / recipe.generator, reported_by_the_write);
  save_layout(layout, file(recipe.generator, name));
  read();
}

std::vector<Recipe> OwnPresets::recipes() const {
  std::vector<Recipe> recipes;
  for (const Entry& own : all()) recipes.push_back(own.recipe);
  return recipes;
}

void OwnPresets::remove(const Entry& entry) {
  std::error_code error;
  fs::remove(file(entry.recipe.generator, entry.name), error);
  if (error) fail("Cannot remove the preset {}: {}.", in_quotes(entry.name), error.message());
  read();
}

}  // namespace warren::ui
