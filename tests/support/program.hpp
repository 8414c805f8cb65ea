// Runs the real executable, as a user would.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

namespace gamesum::testing {

using Words = std::vector<std::string>;

// A temporary folder that goes away with all that is in it.
class Folder {
 public:
  Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::string operator/(std::string_view name) const { return path_ / name; }

  // Returns the file's path.
  std::string write(std::string_view name, std::string_view bytes) const;
  [[nodiscard]] std::string read(std::string_view name) const;
  [[nodiscard]] Words names() const;  // sorted

 private:
  std::filesystem::path path_;
};

struct Finished {
  int status = 0;  // as a shell gives it: 128 + the signal, if one ended the process
  std::string out;
  std::string err;

  friend std::ostream& operator<<(std::ostream& stream, const Finished& run) {
    return stream << "status " << run.status << '\n' << run.out << run.err;
  }
};

// A running program. It is killed if nobody waits for it.
class Process {
 public:
  // `command` starts with the program, as in {program_path(), "solve", "nim(3)"}.
  explicit Process(Words command, const std::filesystem::path& directory = ".");
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  // Returns once the program has a handler for `signal`, or has ended.
  void wait_until_it_handles(int signal) const;
  void send(int signal) const;
  [[nodiscard]] bool has_ended() const;
  Finished wait();

 private:
  Folder captures_;
  pid_t id_ = 0;
};

[[nodiscard]] std::string program_path();

// `run({"solve", "nim(3)"})`
Finished run(Words arguments, const std::filesystem::path& directory = ".");

// A line of bash, in which `gamesum` is the program under test.
Finished shell(const std::string& line, const std::filesystem::path& directory = ".");

// The compact JSON text of one member of an object: `member(out, "outcome") == "\"N\""`. A key
// may be a path, as in "at/0/outcome". Throws if it is not there.
[[nodiscard]] std::string member(std::string_view json, const std::string& key);

[[nodiscard]] Words lines_of(std::string_view text);

[[nodiscard]] inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

}  // namespace gamesum::testing
