#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "bench/base/descriptor.hpp"
#include "bench/base/error.hpp"
#include "bench/base/paths.hpp"

namespace study {

// The file belongs to another run.
struct InUse : BadInput {
  using BadInput::BadInput;
};

// A file that always holds either its old content or the whole of the new, and whose old content
// is kept as NAME~ unless it is known to be of no value. See "Output files" in docs/reference.md.
class OutputFile {
 public:
  // Whether the file that is there may give way without being kept.
  using IsDisposable = std::function<bool(const std::filesystem::path& old)>;

  // Touches nothing. Throws BadInput if the path is a folder, is read-only, or is one of the
  // command's inputs. `option` names it in messages.
  OutputFile(std::string option, std::filesystem::path name, std::vector<std::string> inputs = {},
             IsDisposable is_disposable = {});

  // Throws BadInput if the two could not both be written.
  void require_apart_from(const OutputFile& other) const;
  // Throws InUse if another process is writing the file.
  void require_free() const;

  // Creates missing folders, and throws BadInput if no file can be made there.
  void prepare();

  // Keeps other processes off the file, if it exists, until release() or this object's end.
  // Writing does so too. Both throw InUse if another process came first.
  void reserve();
  bool is_reserved() const { return static_cast<bool>(reserved_); }
  void release() { hold(Descriptor()); }
  // Says that what will be written includes all that the reserved file holds.
  void continue_reserved() { needs_no_backup_ = is_reserved(); }

  // Throws an Error that names the cause.
  void write(const std::string& content);

  // Undoes all writing: the file goes, and the one that was kept takes its place again.
  void withdraw();

  // A stream cannot be replaced, so it should be written only once.
  bool is_stream() const { return is_stream_; }
  bool is_standard_output() const;
  const std::filesystem::path& name() const { return name_; }  // as the user gave it
  const std::filesystem::path& path() const { return to_.path; }

 private:
  [[noreturn]] void refuse_writing(const std::error_code& cause) const;
  [[noreturn]] void refuse_as_in_use() const;
  bool is_input(const std::filesystem::path& path) const;
  void hold(Descriptor file);
  void append_to_stream(const std::string& content) const;
  void replace(const std::string& content);
  bool is_worth_keeping(const std::string& content) const;
  void keep_old_file();

  std::string option_;
  std::filesystem::path name_;
  std::vector<std::string> inputs_;
  IsDisposable is_disposable_;
  Destination to_;
  bool is_stream_;
  bool prepared_ = false;
  Descriptor reserved_;
  bool needs_no_backup_ = false;
  std::filesystem::path kept_;
};

}  // namespace study
