/** @file
 *  Grids of numbers. */
#pragma once
#include <cstddef>

/** @defgroup cells Cells */

/** The largest side. @ingroup cells */
#define GRID_MAX_SIDE 4096

#ifdef GRID_CHECKED
/** Stops the program unless the condition holds. */
#define GRID_CHECK(condition) ((condition) ? void() : grid::stop())
#else
#define GRID_CHECK(condition) void()
#endif

namespace grid {
inline namespace v1 {
/** Ends the program. */
[[noreturn]] void stop();
}

/** What lies past the edge. @ingroup cells */
enum class Border { Zero, Wrap = 2 };
enum { kUnnamed = 1 };

/** A count of cells. */
using Size = std::size_t;

/** Anything that has cells. */
class Source {
public:
    virtual ~Source() = default;
    /** The number of cells. */
    virtual Size size() const = 0;
};

/** Cells in rows. @tparam T The type of a cell. */
template <class T, int Rank = 2>
class Grid : public Source {
public:
    /** A place in a grid. */
    struct Place {
        int row;     ///< From the top.
        int column;  ///< From the left.
    };
    Grid();
    explicit Grid(Size side, Border border = Border::Zero);
    Size size() const override { return side_ * side_; }
    /** One cell. @todo Check the place. */
    T& at(Place place) &;
    const T& at(Place place) const&;
    T at(int row, int column = int(0)) const;
    T& operator[](Size index);
    bool operator==(const Grid& other) const noexcept;
    explicit operator bool() const;
    template <class Visit>
    void each(Visit&& visit, void (*done)(int) = nullptr) const;
    static constexpr int rank = Rank;

protected:
    Size side_ = 0;
};

/** One bit for each cell. */
template <>
class Grid<bool, 2> {
public:
    void flip();
};

/** The sum of all cells. @ingroup cells */
double total(const Grid<double>& cells);
/** @deprecated Use the other one. */
[[deprecated]] double total(const double* cells, Size count);
auto mean(const Source& source) -> double;
extern const int version;
}  // namespace grid
