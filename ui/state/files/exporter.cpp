#include "ui/state/files/exporter.hpp"

#include <algorithm>

#include "core/base/fail.hpp"
#include "core/base/text.hpp"
#include "core/formats/export.hpp"

namespace warren::ui {
namespace {

/// "The Crypt of St. Orrin" becomes "the-crypt-of-st-orrin". Empty if the title has no letters or digits.
std::string stem_from_title(std::string_view title) {
  std::string stem;
  for (const char c : lowercase(first_bytes(title, 80))) {
    if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || static_cast<unsigned char>(c) >= 0x80) {
      stem += c;
    } else if (c != '\'' && !stem.empty() && stem.back() != '-') {
      stem += '-';
    }
  }
  if (stem.ends_with('-')) stem.pop_back();
  return stem;
}

}  // namespace

Exporter::~Exporter() {
  worker_.wait();
}

void Exporter::begin(const ExportOptions& options) {
  const FormatInfo& format = info(options.format);
  // The dialog remembers For players also for Markdown, which is always the game master's.
  const bool for_players = options.player && options.format != Format::md;
  const std::string titled =
      files_.source().empty() ? stem_from_title(session_.document().project().title) : "";
  const char* const suffix = options.format == Format::cards  ? "-cards"
                             : for_players                    ? "-players"
                             : options.format == Format::json ? "-copy"
                                                              : "";
  const bool repeated = last() != nullptr && last_->options.format == options.format &&
                        last_->options.player == options.player && last_->options.floor == options.floor;
  FilePrompt prompt{
      fmt::format("Export: {}", format.label),
      true,
      repeated ? path_text(last()->filename())
               : fmt::format("{}{}{}{}", titled.empty() ? files_.stem() : titled, suffix,
                             options.floor > 0 ? fmt::format("-{}", options.floor) : "", format.extension),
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

void Exporter::in_background(Worker::Work work) {
  // The worker keeps only the newest request, and every export is wanted.
  worker_.wait();
  worker_.ask(std::move(work), [this](const Error& error) { session_.notices.complain(error.what()); });
}

void Exporter::write(const Order& order) {
  session_.changes.settle();
  in_background([this, order, project = session_.document().project(),
                 source = files_.source()](Progress& progress) -> Worker::Then {
    const auto output =
        std::make_shared<Output>(render_export(project, order.options, order.path, &progress));
    if (progress.cancel) return {};

    // The file dialog has asked about the name that was typed, and numbered files have other names.
    std::error_code ignored;
    const auto in_the_way = std::ranges::find_if(
        output->files, [&](const OutputFile& file) { return std::filesystem::exists(file.path, ignored); });
    if (output->numbered && !order.replaces && in_the_way != output->files.end())
      return [this, order, name = path_text(in_the_way->path.filename())] { ask_to_replace(order, name); };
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
          {{"Keep mine", [go_on] { go_on(false); }}, {"Replace", [go_on] { go_on(true); }}}};
    };
  });
}

void Exporter::ask_to_replace(Order order, const std::string& name) {
  order.replaces = true;
  prompts_.question = {fmt::format("Replace {}?", name),
                       "This export writes a file for each floor, and some of those are there already.",
                       {{"Choose another name", [this, order] { begin(order.options); }},
                        {"Replace", [this, order] { write(order); }}}};
}

Worker::Then Exporter::store(const Order& order, const Output& output, const Path& source) {
  write_export(output, source);
  std::string text = "Exported " + path_text(output.files[0].path);
  if (output.files.size() > 2) text += fmt::format(", with {} more beside it", output.files.size() - 1);
  if (output.files.size() == 2)
    text += fmt::format(", with {} beside it", path_text(output.files[1].path.filename()));
  return [this, order, text, warnings = joined(output.warnings, " ")] {
    last_ = order;
    last_->replaces = true;
    warnings.empty() ? session_.notices.say(text) : session_.notices.warn(text + ". " + warnings);
  };
}

}  // namespace warren::ui
