#include "tests/support/program.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdint>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>
#include <system_error>
#include <thread>

namespace gamesum::testing {

namespace fs = std::filesystem;

Folder::Folder() {
  std::string name = fs::temp_directory_path() / "gamesum-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr)
    throw std::system_error(errno, std::generic_category(), name);
  path_ = name;
}

Folder::~Folder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::string Folder::write(std::string_view name, std::string_view bytes) const {
  fs::create_directories((path_ / name).parent_path());
  std::ofstream(path_ / name, std::ios::binary) << bytes;
  return path_ / name;
}

std::string Folder::read(std::string_view name) const {
  const std::ifstream file(path_ / name, std::ios::binary);
  if (!file) throw std::runtime_error("there is no file " + *this / name);
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

Words Folder::names() const {
  Words names;
  for (const auto& entry : fs::directory_iterator(path_)) names.push_back(entry.path().filename());
  std::ranges::sort(names);
  return names;
}

Process::Process(Words command, const fs::path& directory) {
  std::vector<char*> pointers;
  for (std::string& word : command) pointers.push_back(word.data());
  pointers.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  const auto redirect = [&](int descriptor, const std::string& path, int flags) {
    posix_spawn_file_actions_addopen(&actions, descriptor, path.c_str(), flags, S_IRUSR | S_IWUSR);
  };
  redirect(STDIN_FILENO, "/dev/null", O_RDONLY);
  redirect(STDOUT_FILENO, captures_ / "out", O_WRONLY | O_CREAT);
  redirect(STDERR_FILENO, captures_ / "err", O_WRONLY | O_CREAT);
  posix_spawn_file_actions_addchdir_np(&actions, directory.c_str());
  const int error = posix_spawnp(&id_, pointers[0], &actions, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), command[0]);
}

Process::~Process() {
  if (id_ == 0) return;
  send(SIGKILL);
  waitpid(id_, nullptr, 0);
}

void Process::wait_until_it_handles(int signal) const {
  while (!has_ended()) {
    std::ifstream status("/proc/" + std::to_string(id_) + "/status");
    for (std::string word; word != "SigCgt:" && status >> word;) continue;
    std::uint64_t caught = 0;
    if (status >> std::hex >> caught && (caught >> (signal - 1) & 1) != 0) return;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

void Process::send(int signal) const {
  if (id_ != 0) kill(id_, signal);
}

bool Process::has_ended() const {
  siginfo_t info{};
  return id_ == 0 || waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
         info.si_pid != 0;
}

Finished Process::wait() {
  int status = 0;
  waitpid(std::exchange(id_, 0), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), captures_.read("out"),
          captures_.read("err")};
}

std::string program_path() { return GAMESUM_PROGRAM; }

Finished run(Words arguments, const fs::path& directory) {
  arguments.insert(arguments.begin(), program_path());
  return Process(std::move(arguments), directory).wait();
}

Finished shell(const std::string& line, const fs::path& directory) {
  const std::string programs = fs::path(program_path()).parent_path();
  return Process({"bash", "-c", "PATH=$1:$PATH; " + line, "bash", programs}, directory).wait();
}

std::string member(std::string_view json, const std::string& key) {
  using Json = nlohmann::ordered_json;
  return Json::parse(json).at(Json::json_pointer("/" + key)).dump();
}

Words lines_of(std::string_view text) {
  Words lines;
  std::istringstream stream{std::string(text)};
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

}  // namespace gamesum::testing
