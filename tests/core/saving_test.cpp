#ifndef _WIN32
#include <sys/resource.h>
#include <unistd.h>
#endif

#include "core/document/host.hpp"
#include "core/document/recovery.hpp"
#include "core/io/layout_file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fixtures.hpp"
#include "warren/file.hpp"
#include "warren/generate.hpp"

namespace warren::test {

namespace fs = std::filesystem;

TEST_CASE("A path may have spaces and any script, and a save replaces what is there") {
  const Scratch folder;
  const Path file = folder.path() / path_from_utf8("mi cueva ñ 地下.json");
  save_layout(drawn({"1"}), file);
  save_layout(drawn({"1+2"}), file);
  CHECK(read_file(file) == format_layout(drawn({"1+2"})));
  CHECK(folder.listing() == "mi cueva ñ 地下.json");
}

#ifndef _WIN32
TEST_CASE("Saving keeps permissions, follows links and leaves nothing beside the file") {
  const Scratch folder;
  write_file(folder / "réal file.json", "old");
  fs::permissions(folder / "réal file.json", fs::perms(0640));
  fs::create_symlink("réal file.json", folder / "link.json");
  save_layout(drawn({"1"}), folder / "link.json");
  CHECK(fs::is_symlink(folder / "link.json"));
  CHECK(load_layout(folder / "réal file.json") == drawn({"1"}));
  CHECK(fs::status(folder / "réal file.json").permissions() == fs::perms(0640));
  CHECK(folder.listing() == "link.json réal file.json");
}

TEST_CASE("A save that runs out of space leaves the old file whole") {
  const Scratch folder;
  write_file(folder / "a.json", "old");
  const Layout layout = generate(recipe("digger"));
  prepare_process();
  rlimit before{};
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit small{100, before.rlim_max};
  setrlimit(RLIMIT_FSIZE, &small);
  std::string message;
  try {
    save_layout(layout, folder / "a.json");
  } catch (const std::exception& error) {
    message = error.what();
  }
  setrlimit(RLIMIT_FSIZE, &before);
  CHECK_THAT(message, has_text("a.json: File too large"));
  CHECK(read_file(folder / "a.json") == "old");
  CHECK(folder.listing() == "a.json");
}

TEST_CASE("A read-only file or folder is left as it is") {
  const Scratch folder;
  write_file(folder / "a.json", "old");
  fs::permissions(folder / "a.json", fs::perms(0666));
  fs::permissions(folder.path(), fs::perms::all);
  SECTION("the folder") {
    fs::permissions(folder.path(), fs::perms(0555));
  }
  SECTION("the file") {
    fs::permissions(folder / "a.json", fs::perms(0444));
  }
  // Root may write anywhere.
  const uid_t user = geteuid();
  if (user == 0) REQUIRE(seteuid(65534) == 0);
  CHECK_THROWS_MATCHES(save_layout({}, folder / "a.json"), Error, has_code("cannot_write", {"a.json"}));
  REQUIRE(seteuid(user) == 0);
  fs::permissions(folder.path(), fs::perms::all);
  CHECK(read_file(folder / "a.json") == "old");
  CHECK(folder.listing() == "a.json");
}
#endif

TEST_CASE("Files that cannot be read or written are named") {
  const Scratch folder;
  CHECK_THROWS_MATCHES(load_layout(folder / "none.json"), Error, has_code("cannot_read", {"none.json"}));
  CHECK_THROWS_MATCHES(load_layout(folder.path()), Error, has_code("cannot_read"));
  CHECK_THROWS_MATCHES(save_layout({}, folder / "no/a.json"), Error, has_code("cannot_write", {"no/a.json"}));
  write_file(folder / "bad.json", "{]");
  CHECK_THROWS_MATCHES(load_layout(folder / "bad.json"), Error,
                       has_code("bad_file", {"bad.json", "line 1, column 2"}));
  fs::resize_file(folder / "bad.json", 65 << 20);
  CHECK_THROWS_MATCHES(load_layout(folder / "bad.json"), Error, has_code("cannot_read", {"64 MB"}));
}

TEST_CASE("A file from a newer Warren is not overwritten") {
  const Scratch folder;
  const std::string newer = R"({"format": "warren-layout", "version": 7})";
  write_file(folder / "a.json", newer);
  CHECK_THROWS_MATCHES(save_layout({}, folder / "a.json"), Error, has_code("cannot_write", {"version 7"}));
  CHECK(read_file(folder / "a.json") == newer);
}

TEST_CASE("A change by another program is noticed") {
  const Scratch folder;
  LayoutFile file(folder / "a.json");
  CHECK_FALSE(file.would_overwrite_other_work());
  file.save(drawn({"1"}));
  CHECK_FALSE(file.would_overwrite_other_work());
  save_layout(drawn({"11"}), file.path());
  CHECK(file.would_overwrite_other_work());
  file.load(nullptr);
  CHECK_FALSE(file.would_overwrite_other_work());
}

TEST_CASE("A recovery copy is offered only once its editor is gone, and to one editor") {
  const Scratch folder;
  std::optional<RecoverySlot> first = RecoverySlot::create(folder.path());
  const RecoverySlot second = RecoverySlot::create(folder.path());
  first->store(drawn({"1"}), LayoutFile("my levels/a.json", 7));
  second.store(drawn({"11"}), {});
  CHECK(RecoverySlot::claim_abandoned(folder.path()).empty());

  first.reset();
  RecoverySlot::create(folder.path()).store(drawn({"111"}), {});
  auto claimed = RecoverySlot::claim_abandoned(folder.path());
  REQUIRE(claimed.size() == 2);
  CHECK(RecoverySlot::claim_abandoned(folder.path()).empty());
  const RecoverySlot& found = claimed[0].origin() ? claimed[0] : claimed[1];
  CHECK(found.origin().value().path() == "my levels/a.json");
  CHECK(found.origin().value().content() == 7U);
  CHECK(load_layout(found.copy()) == drawn({"1"}));

  found.discard();
  claimed.clear();
  CHECK(RecoverySlot::claim_abandoned(folder.path()).size() == 1);
}

}  // namespace warren::test
