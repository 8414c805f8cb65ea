#include "base/files/output_file.hpp"

#include <gtest/gtest.h>

#include "gamesum/error.hpp"
#include "tests/support/program.hpp"

namespace gamesum::testing {
namespace {

namespace fs = std::filesystem;

TEST(OutputFile, AppearsOnlyWhenCommitted) {
  const Folder folder;
  const std::string large(1'000'000, 'x');
  OutputFile out(folder.write("f", "earlier"));
  out.write("a");
  out.write(large);
  out.write("z");
  EXPECT_EQ(folder.read("f"), "earlier");
  out.commit();
  EXPECT_TRUE(folder.read("f") == "a" + large + "z");
  EXPECT_EQ(folder.names(), Words{"f"});
}

TEST(OutputFile, LeavesNothingWhenAbandoned) {
  const Folder folder;
  OutputFile(folder / "f").write(std::string(1'000'000, 'x'));
  EXPECT_EQ(folder.names(), Words{});
}

TEST(OutputFile, KeepsLinksAndPermissions) {
  const Folder folder;
  constexpr fs::perms own = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(folder.write("f", "earlier"), own);
  fs::create_symlink("f", folder / "link");
  OutputFile out(folder / "link");
  out.write("later");
  out.commit();
  EXPECT_TRUE(fs::is_symlink(folder / "link"));
  EXPECT_EQ(folder.read("f"), "later");
  EXPECT_EQ(fs::status(folder / "f").permissions(), own);
}

TEST(OutputFile, RefusesAtOnceWhatCannotBeMade) {
  const Folder folder;
  EXPECT_THROW(OutputFile{folder / "missing/f"}, BadInput);
  EXPECT_THROW(OutputFile{folder.path()}, BadInput);
  EXPECT_THROW(OutputFile{""}, BadInput);
}

TEST(OutputFile, CallsAFullDiskTooLarge) {
  OutputFile out("/dev/full");
  out.write("a");
  EXPECT_THROW(out.commit(), TooLarge);
}

TEST(File, IsLockedUntilItIsClosed) {
  const Folder folder;
  std::optional<File> first = File::locked(folder / "f");
  EXPECT_TRUE(first);
  EXPECT_FALSE(File::locked(folder / "f"));
  first.reset();
  EXPECT_TRUE(File::locked(folder / "f"));
}

}  // namespace
}  // namespace gamesum::testing
