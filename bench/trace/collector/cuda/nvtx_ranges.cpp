// NVTX loads the library that NVTX_INJECTION64_PATH names, and lets it fill a table of functions.
// Its ranges become regions.
#define NVTX_NO_IMPL
#include <nvtx3/nvToolsExt.h>

#include <atomic>
#include <set>

#include "bench/trace/collector/collector.hpp"

namespace study {
namespace {

using Attributes = const nvtxEventAttributes_t*;
using Source = RegionRecorder::Source;

RegionRecorder::Handle nested_in(nvtxDomainHandle_t domain) {
  return {Source::nvtx_domain, reinterpret_cast<std::uintptr_t>(domain)};
}

std::string name_in(const char* text) { return text == nullptr ? "" : text; }

// Names are nearly always ASCII, and no locale is at hand inside another's program.
std::string name_in(const wchar_t* text) {
  std::string name;
  for (; text != nullptr && *text != 0; ++text)
    name += *text > 0 && *text < 128 ? static_cast<char>(*text) : '?';
  return name;
}

std::string name_in(Attributes range) {
  if (range == nullptr || range->messageType == NVTX_MESSAGE_UNKNOWN) return "";
  // A registered string's handle is its text.
  return range->messageType == NVTX_MESSAGE_TYPE_UNICODE ? name_in(range->message.unicode)
                                                         : name_in(range->message.ascii);
}

// Serves as a handle, since equal texts get one address.
template <class Text>
const char* kept(Text text) {
  static auto* const texts = new std::set<std::string>;
  const Recording recording;
  return recording ? texts->insert(name_in(text)).first->c_str() : "";
}

template <class Text>
const char* register_string(nvtxDomainHandle_t /*domain*/, Text text) {
  return kept(text);
}

template <class Name>
int push_in(nvtxDomainHandle_t domain, Name name) {
  if (const Recording recording; recording)
    recording->regions.open(this_moment(), name_in(name), nested_in(domain));
  return NVTX_NO_PUSH_POP_TRACKING;
}

int pop_in(nvtxDomainHandle_t domain) {
  if (const Recording recording; recording)
    recording->regions.close(this_moment(), nested_in(domain));
  return NVTX_NO_PUSH_POP_TRACKING;
}

std::atomic<nvtxRangeId_t> ranges_started = 0;

template <class Name>
nvtxRangeId_t start(Name name) {
  const nvtxRangeId_t range = ++ranges_started;
  if (const Recording recording; recording)
    recording->regions.open(this_moment(), name_in(name), {Source::nvtx_range, range});
  return range;
}

void end(nvtxRangeId_t range) {
  if (const Recording recording; recording)
    recording->regions.close(this_moment(), {Source::nvtx_range, range});
}

template <class Name>
int push(Name name) {
  return push_in(nullptr, name);
}
int pop() { return pop_in(nullptr); }
nvtxRangeId_t start_in(nvtxDomainHandle_t /*domain*/, Attributes range) { return start(range); }
void end_in(nvtxDomainHandle_t /*domain*/, nvtxRangeId_t range) { end(range); }

}  // namespace

STUDY_HOOK int InitializeInjectionNvtx2(NvtxGetExportTableFunc_t table_of) {
  const auto* callbacks =
      static_cast<const NvtxExportTableCallbacks*>(table_of(NVTX_ETID_CALLBACKS));
  if (callbacks == nullptr || !Recording()) return 0;
  const auto set = [&](NvtxCallbackModule module, unsigned number, auto* function) {
    NvtxFunctionTable table = nullptr;
    unsigned size = 0;
    if (callbacks->GetModuleFunctionTable(module, &table, &size) != 0 && number < size)
      *table[number] = reinterpret_cast<NvtxFunctionPointer>(function);
  };
  constexpr auto core = NVTX_CB_MODULE_CORE;
  set(core, NVTX_CBID_CORE_RangePushA, &push<const char*>);
  set(core, NVTX_CBID_CORE_RangePushW, &push<const wchar_t*>);
  set(core, NVTX_CBID_CORE_RangePushEx, &push<Attributes>);
  set(core, NVTX_CBID_CORE_RangePop, &pop);
  set(core, NVTX_CBID_CORE_RangeStartA, &start<const char*>);
  set(core, NVTX_CBID_CORE_RangeStartW, &start<const wchar_t*>);
  set(core, NVTX_CBID_CORE_RangeStartEx, &start<Attributes>);
  set(core, NVTX_CBID_CORE_RangeEnd, &end);
  constexpr auto domains = NVTX_CB_MODULE_CORE2;
  set(domains, NVTX_CBID_CORE2_DomainCreateA, &kept<const char*>);
  set(domains, NVTX_CBID_CORE2_DomainCreateW, &kept<const wchar_t*>);
  set(domains, NVTX_CBID_CORE2_DomainRegisterStringA, &register_string<const char*>);
  set(domains, NVTX_CBID_CORE2_DomainRegisterStringW, &register_string<const wchar_t*>);
  set(domains, NVTX_CBID_CORE2_DomainRangePushEx, &push_in<Attributes>);
  set(domains, NVTX_CBID_CORE2_DomainRangePop, &pop_in);
  set(domains, NVTX_CBID_CORE2_DomainRangeStartEx, &start_in);
  set(domains, NVTX_CBID_CORE2_DomainRangeEnd, &end_in);
  return 1;
}

}  // namespace study
