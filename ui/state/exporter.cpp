#include "ui/state/exporter.hpp"

#include "core/export/export.hpp"
#include "core/model/fail.hpp"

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
                    [this, options](const Path& path) { write({options, path, files_.documents()}); },
                    {std::string(format.extension)}};
  if (options.format == Format::uvtt) prompt.extensions.emplace_back(".uvtt");
  if (last() != nullptr) prompt.folder = last()->parent_path();
  files_.browse(std::move(prompt));
}

const Path* Exporter::last() const {
  return last_ && last_->document == files_.documents() ? &last_->path : nullptr;
}

void Exporter::again() {
  if (last() != nullptr) write(*last_);
}

void Exporter::write(const Order& order) {
  session_.settle();
  // The worker keeps only the newest request, and every export is wanted.
  worker_.wait();
  worker_.ask([this, order, layout = session_.document().shared(),
               source = files_.source()](Watch& watch) -> Worker::Then {
    try {
      const Output output = render_export(*layout, order.options, order.path);
      if (!watch.cancel) write_export(output, source);
      std::string text = "Exported " + path_text(order.path);
      if (output.size() > 1) text += fmt::format(", with {} beside it", path_text(output[1].path.filename()));
      return [this, order, text] {
        last_ = order;
        session_.say(text);
      };
    } catch (const Error& error) {
      return [this, cause = std::string(error.what())] { session_.say(cause, Notice::Level::error); };
    }
  });
}

}  // namespace warren::ui
