#pragma once

#include "core/formats/export.hpp"
#include "ui/state/files/files.hpp"

namespace warren::ui {

/// Writes the document's exports, on another thread.
class Exporter {
 public:
  Exporter(Session& session, Files& files, Prompts& prompts, double patience)
      : session_(session), files_(files), prompts_(prompts), worker_(patience) {}
  Exporter(const Exporter&) = delete;
  Exporter& operator=(const Exporter&) = delete;
  /// An export that is under way is finished.
  ~Exporter();

  /// Asks where to, and then exports.
  void begin(const ExportOptions& options);
  /// Where this document was last exported to; null if it has not been.
  [[nodiscard]] const Path* last() const;
  /// Exports to the last path again, with the same options.
  void again();

  /// Call every frame.
  void poll() { worker_.poll(); }
  void wait() { worker_.wait(); }
  [[nodiscard]] bool busy() const { return worker_.busy(); }
  [[nodiscard]] const Progress& progress() const { return worker_.progress(); }
  void cancel() { worker_.cancel(); }

 private:
  struct Order {
    ExportOptions options;
    Path path;
    int document;
    bool keeps_foreign = false;  ///< the designer has chosen to keep their own file beside the export
    bool replaces = false;       ///< numbered files that are there may be replaced
  };
  void in_background(Worker::Work work);
  void write(const Order& order);
  void ask_to_replace(Order order, const std::string& name);
  /// Runs on the worker's thread.
  Worker::Then store(const Order& order, const Output& output, const Path& source);

  Session& session_;
  Files& files_;
  Prompts& prompts_;
  std::optional<Order> last_;
  Worker worker_;
};

}  // namespace warren::ui
