// The tables in the docs, each made from the published results. A mark in a page names one of these
// and gives its arguments. See results/README.md.
#pragma once

#include <string>

#include "bench/render/brief/brief.hpp"

namespace study::doc_tables {

// Paths are relative to results/. What these return lives as long as the program.
const Study& study_of(const Names& paths);
const StagedStudy& published_suites();  // the H100's, newest Kokkos first, and then the H200's
TraceAnalysis trace_of(const std::string& name);

std::string answer_text(const Names& /*none*/);
std::string run_output(const Names& path);
std::string suite_table(const Names& /*none*/);
std::string rules_table(const Names& /*none*/);
std::string features_table(const Names& /*none*/);
std::string cpu_table(const Names& gpu_and_cpu);

std::string conclusion_text(const Names& path);

std::string trace_screen(const Names& fault);  // its kernels and its first finding
std::string savings_table(const Names& before_and_after);
std::string pause_savings_table(const Names& changes);  // each is ID[+ID],BEFORE,AFTER
std::string faults_table(const Names& /*none*/);
std::string projection_table(const Names& traces);  // from the first one's CUDA version
std::string projection_check_table(const Names& /*none*/);

}  // namespace study::doc_tables
