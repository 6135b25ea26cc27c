#include <exception>
#include <new>

#include "app/cli/cli.hpp"
#include "app/cli/commands.hpp"
#include "authoring/document/host.hpp"

int main(int argc, char** argv) {
  using namespace warren::cli;
  warren::prepare_process();
  try {
    return run(warren::arguments(argc, argv));
  } catch (const std::bad_alloc&) {
    complain("There is not enough memory.");
  } catch (const std::exception& error) {
    complain(error.what());
    warren::alert_if_unseen(error.what());
  }
  return failed;
}
