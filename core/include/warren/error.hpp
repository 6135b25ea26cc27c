#pragma once

#include <cstddef>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace warren {

/// Every refusal and failure. `what()` is one sentence for the designer that names the cause.
class Error : public std::runtime_error {
 public:
  /// A place in `what()` where the key of a parameter stands, such as `rooms` or `rules.boss.count`.
  struct Mention {
    std::string key;
    std::size_t at = 0;
  };

  using std::runtime_error::runtime_error;
  Error(std::string code, const std::string& message, std::vector<Mention> params = {});

  /// What kind of failure it is, for programs. docs/library.md lists the codes.
  [[nodiscard]] std::string_view code() const;
  /// The parameters that it concerns, in the order of the message.
  [[nodiscard]] const std::vector<Mention>& params() const;

 private:
  struct Particulars;
  std::shared_ptr<const Particulars> particulars_;  ///< shared, so that copying cannot throw
};

}  // namespace warren
