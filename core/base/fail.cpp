#include "core/base/fail.hpp"

#include <utility>

namespace warren {
namespace {

// ASCII's shift out and shift in, which no designer types.
constexpr char key_begins = '\x0E';
constexpr char key_ends = '\x0F';

std::string take_marks(std::string_view marked, std::vector<Error::Mention>& mentions) {
  std::string text;
  std::size_t begun = 0;
  for (const char c : marked) {
    if (c == key_begins) {
      begun = text.size();
    } else if (c == key_ends) {
      mentions.push_back({text.substr(begun), begun});
      begun = text.size();
    } else {
      text += c;
    }
  }
  return text;
}

}  // namespace

struct Error::Particulars {
  std::string code;
  std::vector<Mention> params;
};

Error::Error(std::string code, const std::string& message, std::vector<Mention> params)
    : std::runtime_error(message),
      particulars_(std::make_shared<const Particulars>(Particulars{std::move(code), std::move(params)})) {}

std::string_view Error::code() const {
  return particulars_ ? std::string_view(particulars_->code) : code::refused;
}

const std::vector<Error::Mention>& Error::params() const {
  static const std::vector<Mention> none;
  return particulars_ ? particulars_->params : none;
}

std::string key_of(std::string_view key) {
  return key_begins + std::string(key) + key_ends;
}

std::string without_marks(std::string_view text) {
  std::vector<Error::Mention> dropped;
  return take_marks(text, dropped);
}

void throw_error(std::string_view code, fmt::string_view format, fmt::format_args args) {
  std::vector<Error::Mention> mentions;
  const std::string message = take_marks(fmt::vformat(format, args), mentions);
  throw Error(std::string(code), message, std::move(mentions));
}

Error prefixed(std::string_view text, const Error& error, std::string_view code) {
  std::vector<Error::Mention> mentions = error.params();
  for (Error::Mention& mention : mentions) mention.at += text.size();
  return {std::string(error.code() == code::refused ? code : error.code()), std::string(text) + error.what(),
          std::move(mentions)};
}

}  // namespace warren
