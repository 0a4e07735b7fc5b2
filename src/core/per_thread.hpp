#pragma once

#include <memory>

#ifdef __MINGW32__
#include <pthread.h>
#endif

namespace talus {

/// The calling thread's own T, which is made on first use and destroyed when the thread ends.
template <class T>
T& per_thread() {
#ifdef __MINGW32__
    // MinGW frees a `thread_local`'s storage before it runs the destructor.
    static const pthread_key_t key = [] {
        pthread_key_t made{};
        if (pthread_key_create(&made, [](void* value) { delete static_cast<T*>(value); }) != 0)
            throw std::bad_alloc();
        return made;
    }();
    if (pthread_getspecific(key) == nullptr) pthread_setspecific(key, new T());
    return *static_cast<T*>(pthread_getspecific(key));
#else
    thread_local const auto value = std::make_unique<T>();
    return *value;
#endif
}

}  // namespace talus
