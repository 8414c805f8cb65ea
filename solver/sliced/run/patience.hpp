#pragma once

#include <chrono>
#include <thread>

namespace gamesum::sliced {

// Waits for another thread, which is usually microseconds from done: too soon to sleep at first.
template <class Condition>
void wait_until(Condition holds) {
  constexpr unsigned eager_tries = 2000;
  for (unsigned tries = 0; !holds(); ++tries) {
    if (tries < eager_tries) {
      std::this_thread::yield();
    } else {
      std::this_thread::sleep_for(std::chrono::microseconds(100));
    }
  }
}

}  // namespace gamesum::sliced
