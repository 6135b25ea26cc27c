// A layout's story in its file. Each chapter holds what undoes it, counted back from the saved map.
#include <algorithm>
#include <string>

#include "core/base/lists.hpp"
#include "core/io/items.hpp"
#include "core/model/story.hpp"

namespace warren {
namespace {

std::string difference_json(const Difference& change) {
  Members members;
  add_items(members, change.put);
  for (const auto& [name, ids] : {std::pair("remove_rooms", &change.rooms_gone),
                                  {"remove_doors", &change.doors_gone},
                                  {"remove_markers", &change.markers_gone}}) {
    if (!ids->empty())
      add_member(members, name, json_array(transformed(*ids, [](Id id) { return std::to_string(id); })));
  }
  return json_block("{}", members);
}

std::string chapter_json(const Chapter& chapter) {
  Members members;
  if (!chapter.text.empty()) add_member(members, "text", json_string(chapter.text));
  if (!chapter.caveat.empty()) add_member(members, "caveat", json_string(chapter.caveat));
  add_member(members, "undo", difference_json(chapter.undo));
  return json_block("{}", members);
}

Difference read_difference(std::optional<Json> json) {
  if (!json) return {};
  JsonObject object(*json);
  const auto ids = [&](std::string_view name) {
    std::vector<Id> list = transformed(items_of(object.optional(name)), read_id);
    std::ranges::sort(list);
    return list;
  };
  Difference change{read_items(object), ids("remove_rooms"), ids("remove_doors"), ids("remove_markers")};
  object.drop_rest();
  return change;
}

Chapter read_chapter(Json json) {
  JsonObject object(json);
  Chapter chapter;
  if (const auto text = object.optional("text")) chapter.text = text->string();
  if (const auto caveat = object.optional("caveat")) chapter.caveat = caveat->string();
  chapter.undo = read_difference(object.optional("undo"));
  object.drop_rest();
  return chapter;
}

}  // namespace

std::string story_json(const Story& story, const Plan& map) {
  Members members;
  if (story.first) add_member(members, "first_recipe", recipe_json(*story.first));
  if (story.followed) add_member(members, "followed_flow", flow_json(*story.followed));
  add_member(members, "chapters", json_block("[]", transformed(story.chapters, chapter_json)));
  if (const Difference edits = difference(map, story.latest); !edits.empty())
    add_member(members, "undo_edits", difference_json(edits));
  return json_block("{}", members);
}

Story read_story(Json json, const Plan& map) {
  JsonObject object(json);
  Story story;
  if (const auto first = object.optional("first_recipe")) story.first = read_recipe(*first);
  if (const auto flow = object.optional("followed_flow")) story.followed = read_flow(*flow);
  const std::vector<Json> chapters = items_of(object.optional("chapters"));
  if (chapters.size() > Story::most_chapters)
    json.refuse(fmt::format("a story has at most {} chapters.", Story::most_chapters));
  story.chapters = transformed(chapters, read_chapter);
  story.latest = applied({map.rooms, map.doors, map.markers}, read_difference(object.optional("undo_edits")));
  object.drop_rest();
  return story;
}

}  // namespace warren
