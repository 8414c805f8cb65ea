// Settings for all threads of the process, which are the program's to make and not the library's.
#pragma once

namespace gamesum::cli {

// Lets oneTBB start this many threads, even if there are fewer cores. If the system then refuses
// one, the program ends with the status `does_not_fit`.
void allow_threads(unsigned count);

}  // namespace gamesum::cli
