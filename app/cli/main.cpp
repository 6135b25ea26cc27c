#include <exception>
#include <new>

#include "app/cli/cli.hpp"
#include "app/cli/commands.hpp"
#include "authoring/document/host.hpp"
#include "core/io/system.hpp"

int main(int argc, char** argv) {
  using namespace warren::cli;
  warren::survive_write_limits();
  try {
    return run(argc, argv);
  } catch (const std::bad_alloc&) {
    complain("There is not enough memory.");
  } catch (const std::exception& error) {
    complain(error.what());
  }
  return failed;
}
