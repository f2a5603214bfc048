// The figures of a brief, for --records.
#pragma once

#include "bench/base/format.hpp"
#include "bench/render/brief/brief.hpp"

namespace study {

// Of all runs, however many a brief would show. Throws BadInput if the files cannot give them.
Table brief_records(BriefRecords which, const Study& study, const TeamPrograms& programs,
                    Format format);

}  // namespace study
