#include "ui/state/exporter.hpp"

#include <algorithm>

#include "authoring/export/export.hpp"
#include "core/base/fail.hpp"
#include "core/base/text.hpp"

namespace warren::ui {

Exporter::~Exporter() {
  worker_.wait();
}

void Exporter::begin(const ExportOptions& options) {
  const FormatInfo& format = info(options.format);
  const char* const suffix = options.format == Format::cards  ? "-cards"
                             : options.player                 ? "-players"
                             : options.format == Format::json ? "-copy"
                                                              : "";
  const bool repeated =
      last() != nullptr && last_->options.format == options.format && last_->options.player == options.player;
  FilePrompt prompt{fmt::format("Export: {}", format.label),
                    true,
                    repeated ? path_text(last()->filename())
                             : fmt::format("{}{}{}", files_.stem(), suffix, format.extension),
                    [this, options](const Path& path) { write({options, path, files_.identity()}); },
                    {std::string(format.extension)}};
  if (options.format == Format::uvtt) prompt.extensions.emplace_back(".uvtt");
  if (options.format == Format::tmj || options.format == Format::tmx)
    prompt.on_replacing = "Warren's layers in it are written anew. The layers that you have added stay.";
  if (last() != nullptr) prompt.folder = last()->parent_path();
  files_.browse(std::move(prompt));
}

const Path* Exporter::last() const {
  return last_ && last_->document == files_.identity() ? &last_->path : nullptr;
}

void Exporter::again() {
  if (last() != nullptr) write(*last_);
}

void Exporter::in_background(std::function<Worker::Then(Progress&)> work) {
  // The worker keeps only the newest request, and every export is wanted.
  worker_.wait();
  worker_.ask([this, work = std::move(work)](Progress& progress) -> Worker::Then {
    try {
      return work(progress);
    } catch (const Error& error) {
      return [this, cause = std::string(error.what())] { session_.notices.say(cause, Notice::Level::error); };
    }
  });
}

void Exporter::write(const Order& order) {
  session_.changes.settle();
  in_background([this, order, project = session_.document().project(),
                 source = files_.source()](Progress& progress) -> Worker::Then {
    const auto output =
        std::make_shared<Output>(render_export(project, order.options, order.path, &progress));
    if (progress.cancel) return {};

    if (order.keeps_foreign) keep_foreign_files(*output);
    const auto foreign = std::ranges::find(output->files, true, &OutputFile::foreign);
    if (foreign == output->files.end()) return store(order, *output, source);
    const auto go_on = [this, order, output, source](bool replace) {
      if (!replace) std::erase_if(output->files, [](const OutputFile& file) { return file.foreign; });
      Order answered = order;
      answered.keeps_foreign = !replace;
      in_background([this, answered, output, source](Progress&) { return store(answered, *output, source); });
    };

    return [this, go_on, name = path_text(foreign->path.filename())] {
      prompts_.question = {
          fmt::format("Replace {} too?", name),
          "This export writes a file of that name beside it. The one that is there is not Warren's, or has "
          "been edited.",
          {{"Keep mine", [go_on] { go_on(false); }}, {"Replace", [go_on] { go_on(true); }}, {"Cancel"}}};
    };
  });
}

Worker::Then Exporter::store(const Order& order, const Output& output, const Path& source) {
  write_export(output, source);
  std::string text = "Exported " + path_text(order.path);
  if (output.files.size() > 1)
    text += fmt::format(", with {} beside it", path_text(output.files[1].path.filename()));
  return [this, order, text, warnings = joined(output.warnings, " ")] {
    last_ = order;
    session_.notices.say(warnings.empty() ? text : text + ". " + warnings,
                         warnings.empty() ? Notice::Level::info : Notice::Level::warning);
  };
}

}  // namespace warren::ui
