#pragma once

/// Builds a function for each kind of processor. What it calls must be inlined to gain by that.
#if defined(__x86_64__) && !defined(__clang__)
#define FOR_EACH_PROCESSOR [[gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")]]
#else
#define FOR_EACH_PROCESSOR
#endif
