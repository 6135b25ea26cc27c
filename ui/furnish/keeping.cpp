// Renaming, copying and removing a purpose or a theme, and taking it to and from the library.
#include <functional>

#include "core/base/text.hpp"
#include "core/edit/furnishing.hpp"
#include "core/furnish/catalog.hpp"
#include "ui/furnish/furnish_tab.hpp"

namespace warren::ui {
namespace {

/// What the menu does, for a purpose or for a theme.
struct Keeping {
  std::string noun;
  std::function<void(const std::string& name)> copy;
  std::function<void(const std::string& name)> rename;
  std::function<void(Furnishing& library)> keep;
  std::function<void(Furnishing& library)> forget;
  std::function<void()> take;
};

template <class Item>
void offer_keeping(const FurnishPanel& on, const Item& item, std::vector<Item> Furnishing::* list,
                   const Keeping& keeping, float width) {
  const bool in_level = with_name(furnishing_of(on.panel.session.project()).*list, item.name) != nullptr;
  const bool built_in = with_name(built_in_furnishing().*list, item.name) != nullptr;
  const Item* kept = with_name(on.library.furnishing().*list, item.name);
  std::vector<Question::Answer> options;
  const auto ask_name = [&](const char* verb, const std::function<void(const std::string&)>& run) {
    return [&, verb, run] {
      on.panel.prompts.text = {
          verb + (" the " + keeping.noun) + ' ' + in_quotes(item.name), "Give it a name.", verb,
          [run](const std::string& name) { run(std::string(trimmed(name))); }, item.name};
    };
  };
  options.push_back({"Duplicate…", ask_name("Duplicate", keeping.copy)});
  if (in_level && !built_in) options.push_back({"Rename…", ask_name("Rename", keeping.rename)});
  if (in_level)
    options.push_back(
        {built_in ? "Back to the built-in one" : "Remove from this level", [&] { keeping.rename(""); }});
  const auto keep = [&library = on.library, &notices = on.panel.session.notices, put = keeping.keep,
                     name = item.name] {
    if (library.change_furnishing(put)) notices.say("Your library now has " + in_quotes(name));
  };
  const auto forget = [&library = on.library, forget = keeping.forget] { library.change_furnishing(forget); };
  const bool differs = kept != nullptr && *kept != item;
  if (in_level)
    options.push_back({kept == nullptr ? "Keep in my library" : "Replace my library's",
                       [&] { change_library(on.panel.prompts, differs, "Replace", item.name, keep); }});
  if (differs) options.push_back({"Use my library's, which differs", keeping.take});
  if (kept != nullptr)
    options.push_back({"Remove from my library…",
                       [&] { change_library(on.panel.prompts, true, "Remove", item.name, forget); }});
  const char* where = kept != nullptr ? (*kept == item ? "In my library" : "Library differs")
                      : in_level      ? "In this level"
                                      : "Built in";
  const auto chosen =
      dropdown(keeping.noun + " menu", where, texts_of(options, &Question::Answer::label), width);
  tooltip(
      where,
      "Duplicate or rename it, or keep it in your library for other levels. A change is saved in the level.");
  if (chosen) options[*chosen].run();
}

}  // namespace

void keeping_menu(const FurnishPanel& on, const Purpose& purpose, float width) {
  FurnishEditor& editor = on.editor;
  const std::string& old = purpose.name;
  offer_keeping(on, purpose, &Furnishing::purposes,
                {.noun = "purpose",
                 .copy =
                     [&editor, copy = purpose](const std::string& name) mutable {
                       copy.name = name;
                       editor.add(copy);
                     },
                 .rename = [&editor, old](const std::string& name) { editor.rename_purpose(old, name); },
                 .keep = [purpose](Furnishing& library) { put_purpose(library, purpose); },
                 .forget = [old](Furnishing& library) { rename_purpose(library, old, ""); },
                 .take = [&editor, old] { editor.take_purpose_from_library(old); }},
                width);
}

void keeping_menu(const FurnishPanel& on, const warren::Theme& theme, float width) {
  FurnishEditor& editor = on.editor;
  const std::string& old = theme.name;
  const auto forget = [old](Furnishing& library) {
    std::erase_if(library.themes, [&](const warren::Theme& each) { return same_word(each.name, old); });
  };
  offer_keeping(
      on, theme, &Furnishing::themes,
      {.noun = "theme",
       .copy =
           [&editor, copy = theme](const std::string& name) mutable {
             copy.name = name;
             editor.add(copy);
           },
       .rename = [&editor, old](const std::string& name) { editor.rename_theme(old, name); },
       .keep = [source = on.at_hand, old](Furnishing& library) { copy_theme(library, source, old); },
       .forget = forget,
       .take = [&editor, old] { editor.take_theme_from_library(old); }},
      width);
}

}  // namespace warren::ui
