#include <gtest/gtest.h>

#include <filesystem>

#include "tests/support/program.hpp"
#include "tests/support/transcript.hpp"

namespace gamesum::testing {
namespace {

TEST(Pages, PrintWhatTheyShow) {
  const std::filesystem::path root = GAMESUM_SOURCE_DIR;
  std::size_t commands = 0;
  for (const auto& folder : {root, root / "docs"}) {
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
      if (entry.path().extension() != ".md") continue;
      const PageRun page = run_page(entry.path());
      commands += page.commands;
      for (const std::string& mismatch : page.mismatches) ADD_FAILURE() << mismatch;
    }
  }
  EXPECT_GT(commands, 0);
}

TEST(Pages, AWrongLineIsCaughtAndAWrongTimeIsNot) {
  const Folder folder;
  const PageRun page = run_page(folder.write("page.md", R"(```console
$ cat game.txt
a -> b
$ scripts/run solve game.txt
...
Move to      (b)

Time         99 s, 3.1 billion positions a second
...
$ gamesum export game.txt
x1
a
```
)"));
  EXPECT_EQ(page.commands, 3);
  ASSERT_EQ(page.mismatches.size(), 1);
  EXPECT_PRED2(contains, page.mismatches[0], "page.md:10: $ gamesum export");
}

}  // namespace
}  // namespace gamesum::testing
