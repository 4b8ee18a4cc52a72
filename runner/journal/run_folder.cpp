#include "journal/run_folder.hpp"

#include "model/error.hpp"
#include "model/format.hpp"
#include "protocol/messages.hpp"

#include <fcntl.h>

#include <algorithm>
#include <regex>

namespace cuassay {

namespace {

constexpr std::string_view artifact_root = "artifacts/";
constexpr std::string_view point_pattern = "p[0-9a-f]{16}";
constexpr std::string_view scratch_suffix = ".scratch";

fs::path site_file(const fs::path& folder, std::size_t site) {
  return folder / "journal" / formatted("site-{}.json", site);
}

bool write_new(const fs::path& path, std::string_view bytes) {
  AtomicFile file(path);
  file.write(bytes);
  return file.commit_if_new();
}

template <class Decode>
auto read_as(const fs::path& path, const Decode& decode) {
  try {
    return decode(read_file(path));
  } catch (const DecodeError& error) {
    throw InputError(formatted("cannot read {}: {}", path.string(), error.what()));
  } catch (const std::system_error& error) {
    throw InputError(error.what());
  }
}

void fill(const fs::path& folder, const Manifest& manifest, std::string_view scenario) {
  try {
    write_new(frozen_scenario(folder), scenario);
    write_file(folder / "scenario.yaml", scenario);
    write_new(folder / "run.json", encode_manifest(manifest));
  } catch (const std::system_error&) {
    // Nothing has run, so leave the folder fit for another try.
    std::error_code ignored;
    fs::remove_all(folder / "journal", ignored);
    fs::remove(folder / "scenario.yaml", ignored);
    throw;
  }
}

} // namespace

void create_run_folder(const fs::path& folder, const Manifest& manifest,
                       std::string_view scenario) {
  require_utf8(fs::absolute(folder));
  try {
    fs::create_directories(folder);
    // Of two runs that race for one empty folder, only one makes journal/.
    if (!fs::is_empty(folder) || !fs::create_directory(folder / "journal")) {
      const bool is_run = fs::exists(folder / "run.json");
      throw InputError(formatted("{} is not empty, and results are never overwritten: choose "
                                 "another folder{}",
                                 folder.string(), is_run ? ", or use `cuassay resume`" : ""));
    }
    fill(folder, manifest, scenario);
  } catch (const std::system_error& error) {
    throw InputError(formatted("cannot write to {}: {}", folder.string(), error.code().message()));
  }
}

Manifest read_manifest(const fs::path& folder) {
  if (std::error_code denied; !fs::exists(folder / "run.json", denied) && !denied) {
    throw InputError(formatted("{} is not a run's folder: {}", folder.string(),
                               fs::exists(folder) ? "it has no run.json" : "it does not exist"));
  }
  Manifest manifest = read_as(folder / "run.json", decode_manifest);
  for (std::size_t i = 0; i < manifest.sites.size(); ++i) {
    std::optional<Machine>& machine = manifest.sites[i].machine;
    if (!machine && fs::exists(site_file(folder, i))) {
      machine = read_as(site_file(folder, i), decode_machine);
    }
  }
  return manifest;
}

fs::path frozen_scenario(const fs::path& folder) { return folder / "journal" / "scenario.yaml"; }

Machine bind_site(const fs::path& folder, std::uint32_t site, const Machine& machine) {
  if (write_new(site_file(folder, site), encode_machine(machine))) return machine;
  return read_as(site_file(folder, site), decode_machine);
}

fs::path journal_file(const fs::path& folder, std::size_t number) {
  return folder / "journal" / formatted("{:06}.records", number);
}

std::vector<std::size_t> journal_numbers(const fs::path& folder) {
  std::vector<std::size_t> numbers;
  for (const fs::path& file : fs::directory_iterator(folder / "journal")) {
    const std::size_t number = std::strtoul(file.filename().c_str(), nullptr, 10);
    if (file.filename() == journal_file({}, number).filename()) numbers.push_back(number);
  }
  std::ranges::sort(numbers);
  return numbers;
}

std::string artifact_folder(std::string_view step, PointId point, LaneId lane) {
  std::string folder = formatted("{}{}/{}", artifact_root, step, to_text(point));
  if (lane.site != 0 || lane.slot != 0) folder += formatted("-{}-{}", lane.site, lane.slot);
  return folder;
}

std::string with_whole_artifact_paths(const std::string& text, const fs::path& folder) {
  if (!text.contains(artifact_root)) return text;
  static const std::regex pattern(
      formatted(R"((?:^\./)?({}\w{{1,64}}/{}))", artifact_root, point_pattern));
  std::string whole;
  auto rest = text.begin();
  for (std::sregex_iterator match(rest, text.end(), pattern), end; match != end; ++match) {
    const auto [first, last] = std::pair((*match)[0].first, (*match)[0].second);
    if (first != text.begin() && first[-1] == '/') continue;
    whole.append(rest, first).append(folder / match->str(1));
    rest = last;
  }
  return whole.append(rest, text.end());
}

std::string scratch_folder(std::string_view artifact_folder) {
  return formatted("{}{}", artifact_folder, scratch_suffix);
}

void remove_scratch_folders(const fs::path& folder, std::string_view step) {
  const std::regex name(formatted(R"({}(-\d+-\d+)?\{})", point_pattern, scratch_suffix));
  std::error_code ignored; // What stays harms no result.
  for (const fs::path& entry : fs::directory_iterator(folder / artifact_root / step, ignored)) {
    if (std::regex_match(entry.filename().c_str(), name)) fs::remove_all(entry, ignored);
  }
}

Descriptor lock_share(const fs::path& folder, std::uint32_t site, Share share) {
  // A byte for each share. Such locks also work over NFS, and end with their process.
  constexpr off_t bytes_per_site = off_t{1} << 32U;
  Descriptor file = open_file(folder / "journal" / "lock", O_RDWR | O_CREAT);
  struct flock range{};
  range.l_type = F_WRLCK;
  range.l_start = site * bytes_per_site + share.index;
  range.l_len = share.count == 1 ? bytes_per_site : 1;
  if (::fcntl(file.get(), F_OFD_SETLK, &range) == 0) return file;
  if (errno != EAGAIN && errno != EACCES) throw_errno("cannot lock " + folder.string());
  throw InputError(formatted("{} is in use: another cuassay is working on it", folder.string()));
}

} // namespace cuassay
