#pragma once

#include <exception>

namespace cuassay {

struct Interrupted : std::exception {};

/// From now on SIGINT, SIGTERM and SIGHUP ask for an orderly stop instead of ending the process.
void catch_interrupts();

/// Asks for the same stop from within.
void interrupt();

/// Throws Interrupted once a stop was asked for.
void check_interrupted();

/// Sleeps, but throws Interrupted as soon as a stop is asked for.
void pause_for(double seconds);

} // namespace cuassay
