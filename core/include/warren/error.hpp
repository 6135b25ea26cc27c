#pragma once

#include <stdexcept>

namespace warren {

/// Every refusal and failure. `what()` is one sentence for the designer that names the cause.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace warren
