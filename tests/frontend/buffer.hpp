// A small array in device memory, for host code.
#ifndef KGEN_TESTS_BUFFER_HPP
#define KGEN_TESTS_BUFFER_HPP

#include "check.h"

#include <vector>

template <class T> class Buffer
{
  public:
    explicit Buffer(const std::vector<T> &values) : count_(values.size())
    {
        REQUIRE_OK(kgen_malloc(&elements_, count_ * sizeof(T)));
        REQUIRE_OK(kgen_copy(nullptr, elements_, values.data(), count_ * sizeof(T)));
    }
    Buffer(std::initializer_list<T> values) : Buffer(std::vector<T>(values)) {}
    explicit Buffer(size_t count) : Buffer(std::vector<T>(count)) {}
    Buffer(const Buffer &) = delete;
    Buffer &operator=(const Buffer &) = delete;
    ~Buffer() { kgen_free(elements_); }

    T *data() const { return static_cast<T *>(elements_); }
    operator T *() const { return data(); }

    std::vector<T> read() const
    {
        std::vector<T> values(count_);
        REQUIRE_OK(kgen_copy(nullptr, values.data(), elements_, count_ * sizeof(T)));
        return values;
    }
    bool holds(const std::vector<T> &expected) const { return read() == expected; }

  private:
    void *elements_ = nullptr;
    size_t count_;
};

#endif
