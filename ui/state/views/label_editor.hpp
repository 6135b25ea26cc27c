#pragma once

#include <optional>

#include "warren/layout.hpp"

namespace warren::ui {

class Session;

/// What the designer is doing with the labels on the map.
struct LabelEditor {
  /// Labels have no ids, so the chosen one is known by its value. Undo and other floors then need no care.
  std::optional<Label> chosen;
  Label next;  ///< the size and visibility of new labels

  /// A field on the map, in which a label is being typed.
  struct Typing {
    Label label;
    bool is_new = false;
    int frames_to_focus = 5;  ///< a field takes some frames to get the keyboard
  };
  std::optional<Typing> typing;

  /// Whether `chosen` is on the open floor, and nothing else is selected.
  [[nodiscard]] bool has_choice(const Session& session) const;
  /// Opens a field for a label, unless the map cannot be edited now.
  void begin_typing(Session& session, const Label& label, bool is_new);
  /// Puts a label in the place of `old`, as one undo entry, and chooses it. One with no text is removed.
  void put(Session& session, const char* what, std::optional<Label> old, const Label& label);
  void remove_chosen(Session& session) { put(session, "Delete a label", chosen, {}); }
};

inline constexpr const char* label_field = "label's text";

}  // namespace warren::ui
