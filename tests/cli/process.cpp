#include "tests/cli/process.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <iterator>
#include <sstream>
#include <thread>

#include "core/document/host.hpp"
#include "core/system/system.hpp"

namespace warren::test {
namespace {

[[noreturn]] void become(Words words, const Path& folder, const Scratch& streams) {
  std::vector<char*> arguments;
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  dup2(open((streams / "out").c_str(), O_WRONLY), STDOUT_FILENO);
  dup2(open((streams / "err").c_str(), O_WRONLY), STDERR_FILENO);
  if (chdir(folder.c_str()) == 0) execvp(arguments[0], arguments.data());
  _exit(127);
}

void require_program(const std::string& name) {
  std::istringstream folders(environment("PATH").value_or(""));
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (access((Path(folder) / name).c_str(), X_OK) == 0) return;
  }
  throw std::runtime_error("This test needs " + name);
}

pid_t start(const Words& command, const Path& folder, const Words& variables, const Scratch& streams) {
  if (!Path(command[0]).has_parent_path()) require_program(command[0]);
  Words words{"env", "-i", "PATH=" + environment("PATH").value_or(""), "HOME=" + folder.string(),
              "LANG=C.UTF-8"};
  words.insert(words.end(), variables.begin(), variables.end());
  words.insert(words.end(), command.begin(), command.end());
  write_file(streams / "out", "");
  write_file(streams / "err", "");
  const pid_t id = fork();
  if (id < 0) throw std::runtime_error("Cannot start " + command[0]);
  if (id == 0) become(words, folder, streams);
  return id;
}

}  // namespace

Process::Process(const Words& command, const Path& folder, const Words& environment)
    : id_(start(command, folder, environment, streams_)) {}

Process::~Process() {
  signal(SIGTERM);
  if (!status_) waitpid(id_, nullptr, 0);
}

std::string Process::out() const {
  return read_file(streams_ / "out");
}

bool Process::running() {
  if (int status = 0; !status_ && waitpid(id_, &status, WNOHANG) == id_)
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
  return !status_;
}

void Process::signal(int number) {
  if (running()) kill(id_, number);
}

Result Process::wait() {
  if (!eventually([&] { return !running(); })) throw std::runtime_error("The program did not end");
  return {status_.value_or(0), out(), read_file(streams_ / "err")};
}

Result warren(const Scratch& folder, const std::string& arguments) {
  std::istringstream in(arguments);
  Words command{WARREN_PROGRAM};
  command.insert(command.end(), std::istream_iterator<std::string>(in), {});
  return Process(command, folder.path()).wait();
}

bool eventually(const std::function<bool()>& holds) {
  using namespace std::chrono_literals;
  const auto deadline = std::chrono::steady_clock::now() + 60s;
  for (auto pause = 100us; !holds(); pause = std::min<std::chrono::microseconds>(pause * 2, 20ms)) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(pause);
  }
  return true;
}

}  // namespace warren::test
