"""Members as the language has them: names that stand for others, dependent bases, modules and Qt's additions."""

USING = """
    namespace lib {
    namespace detail {
    /// Picks one.
    int pick(int); int pick(char); struct Key {}; }
    /// Short for it.
    namespace d = detail;
    using detail::pick, detail::Key;
    struct Store { explicit Store(int); int size() const; };
    struct Queue : private Store { using Store::Store; using Store::size; };
    template <class T> struct Box { Box(T); void open(); typedef T value; };
    template <class T> struct Crate : Box<T> {
      typedef Box<T> Base;
      using Base::Base; using Base::open; using typename Base::value;
    };
    /// Widens.
    Box(short) -> Box<long>;
    template <class T> Box(T*) -> Box<T>;
    struct Pair { int a, b; };
    inline auto [left, right] = Pair{1, 2};
    enum class Color { red, blue };
    struct Pen { using enum Color; int width(this const Pen& self, int scale); };
    inline int use(Pen pen) { return d::pick(1) + left + pen.width(2); }
    }
"""


def test_names_that_stand_for_others(holds):
    expected = """
        symbol lib::d namespace
        brief lib::d 'Short for it'
        symbol lib::pick function
        symbol lib::Key struct
        symbol lib::Queue::Queue constructor
        symbol lib::Queue::size method
        symbol lib::Crate::Crate constructor
        symbol lib::Crate::value typedef
        symbol lib::Pen::red enumerator
        nosymbol lib::Pen::Color
        signature lib::left 'inline auto [left, right]'
        signature lib::right 'inline auto [left, right]'
        signature lib::Pen::width 'int width(this const Pen& self, int scale)'
        calls lib::use -> lib::detail::pick
        calls lib::use -> lib::Pen::width
        ref lib::use -> lib::left
        noref lib::use -> lib::pick
        nosymbol quiet
    """
    index = holds({"a.hpp": USING, "a.cpp": '#include "a.hpp"\nnamespace quiet = lib;'}, expected).index
    aliased = {
        each.qualified_name: [index.symbol(named).qualified_name for named in each.aliased]
        for each in index.symbols()
        if "using" in each.labels
    }
    assert aliased == {
        "lib::d": ["lib::detail"],
        "lib::pick": ["lib::detail::pick"] * 2,
        "lib::Key": ["lib::detail::Key"],
        "lib::Queue::Queue": ["lib::Store::Store"],
        "lib::Queue::size": ["lib::Store::size"],
        "lib::Crate::Crate": ["lib::Box::Box"],
        "lib::Crate::open": ["lib::Box::open"],
        "lib::Crate::value": ["lib::Box::value"],
        "lib::Pen::red": ["lib::Color::red"],
        "lib::Pen::blue": ["lib::Color::blue"],
    }
    guides = [each for each in index.children(index.named("lib::Box")[0].id) if "deduction guide" in each.labels]
    assert [(each.declaration.text, len(each.comments)) for each in guides] == [
        ("Box(short) -> Box<long>", 1),
        ("template <class T> Box(T*) -> Box<T>", 0),
    ]


TRAITS = """
    #include <type_traits>
    struct Flat {}; struct Deep {};
    enum Level { Read, Write };
    template <class T> struct traits;
    template <class D, int L = Read> struct Access;
    template <class D> struct Access<D, Read> { int get(); };
    template <class D> struct Access<D, Write> : Access<D> { void set(); };
    template <class D> struct FlatBase : Access<D, traits<D>::level> { void flat(); };
    template <class D> struct DeepBase { void deep(); };
    template <class D, class K = typename traits<D>::Kind> struct base_for {};
    template <class D> struct base_for<D, Flat> { typedef FlatBase<D> type; };
    template <class D> struct base_for<D, Deep> { using type = DeepBase<D>; };
    template <class D> struct Plain : base_for<D>::type {};
    template <class S> struct Sheet;
    template <class S> struct traits<Sheet<S>> { typedef Flat Kind; enum { level = Write }; };
    template <class S> struct traits<const S> : traits<S> {};
    template <class S> struct Sheet : Plain<Sheet<S>> { void fill() { this->set(); } };
    template <class S> struct View : Plain<const Sheet<S>> {};
    template <class B> struct Mixin : B {};
    struct Mixed : Mixin<DeepBase<int>> {};
    template <bool C> struct Either : std::conditional_t<C, Flat, Deep> {};
    template <class T> struct First : Either<true> {};
    template <int N> struct Count : Count<N - 1> {};
    template <class T> struct Endless : Endless<T*>::type { typedef typename Endless<T**>::type type; };
"""


def test_bases_that_template_arguments_choose(holds):
    index = holds({"a.hpp": TRAITS}, "maybe Sheet::fill -> Access::set").index

    def ancestors(name):
        (heir,) = index.named(name)
        found = [(heir, True)]
        for record, _ in found:
            bases = heir.bound_bases.get(record.id, record.bases)
            found += [(index.symbol(base.target), base.certain) for base in bases if base.target]
        return [record.name + "?" * (not certain) for record, certain in found[1:]]

    assert ancestors("Sheet") == ancestors("View") == ["Plain", "FlatBase", "Access<D, Write>", "Access<D, Read>"]
    assert ancestors("Plain")[:2] == ["FlatBase?", "DeepBase?"]
    assert ancestors("Mixed") == ["Mixin", "DeepBase"]
    assert (ancestors("Either"), ancestors("First")) == (["Flat?", "Deep?"], ["Either", "Flat"])
    assert ancestors("Count") == ancestors("Endless") == []


def test_qt_without_qt(holds):
    header = """
        #include <QObject>
        class TIMER_EXPORT Timer : public QObject {
          Q_OBJECT
          /// Time left.
          Q_PROPERTY(QList<int> laps READ laps
                     NOTIFY ticked)
        public:
          enum Mode { Once = 1 };
          Q_DECLARE_FLAGS(Modes, Mode)
          Q_FLAG(Modes)
          struct Lap { public: int time(); };
          QList<int> laps() const;
          Q_INVOKABLE void start(const QString& name);
        signals:
          /// Sent each second.
          void ticked(int left);
        protected slots:
          void stop();
        private:
          void reset();
        };
    """
    expected = """
        symbol Timer::laps property
        signature Timer::laps 'QList<int> laps READ laps NOTIFY ticked'
        brief Timer::laps 'Time left'
        maybe Timer::laps -> Timer::ticked
        symbol Timer::Modes typedef
        label Timer::start invokable
        label Timer::ticked signal
        brief Timer::ticked 'Sent each second'
        label Timer::stop slot
        nolabel Timer::reset slot
        calls Timer::stop -> Timer::ticked
    """
    source = '#include "timer.h"\nvoid Timer::stop() { emit ticked(0); }'
    index = holds({"timer.h": header, "timer.cpp": source}, expected).index
    assert [index.named(f"Timer::{name}")[0].access for name in ("ticked", "stop")] == ["public", "protected"]


def test_modules_are_read_like_headers(holds):
    files = {
        "shapes.cppm": """
            module;
            #include <stddef.h>
            export module geo.shapes;
            export import :base;
            import <stdint.h>;
            /// Counts the corners.
            export size_t corners(Shape shape);
            export {
            /// One side.
            int32_t side() { return 1; }
            }
            /// Solid things.
            export namespace solid { int faces(); }
            module :private;
        """,
        "base.cppm": "export module geo.shapes:base;\n/// Any shape.\nexport\nstruct Shape { int n; };",
        "shapes.cpp": "module geo.shapes;\nsize_t corners(Shape shape) { return shape.n; }",
        "main.cpp": "import geo.shapes;\nimport absent;\nint main() { return corners(Shape{}) + side(); }",
        "old.cpp": "struct module {};\nmodule loaded;",
    }
    expected = """
        brief corners 'Counts the corners'
        brief side 'One side'
        brief solid 'Solid things'
        brief Shape 'Any shape'
        count corners 1
        ref corners -> Shape::n
        ref main -> corners
        ref main -> side
        includes main.cpp -> shapes.cppm
        symbol loaded variable
        nosymbol geo
    """
    analysis = holds(files, expected)
    assert [each.message.partition(",")[0] for each in analysis.diagnostics()] == ["module absent was not found"]


def test_two_heads_share_the_references_of_their_body(holds):
    source = """\
        int tick();
        #ifdef WIDE
        long since(long start)
        #else
        int since(int start)
        #endif
        { return tick() - start; }
    """
    holds({"a.cpp": source}, "ref since@a.cpp:3 -> tick\nref since@a.cpp:5 -> tick")


def test_qt_code_parses_without_qt_and_its_generated_files(analyse):
    source = """
        #include <QObject>
        struct Job {
          Q_DISABLE_COPY_MOVE(Job)
          Q_DECL_DEPRECATED_X("no") int size() const;
        #if QT_VERSION < QT_VERSION_CHECK(5, 15, 0)
          void old();
        #endif
        };
        #include "moc_job.cpp"
        #include "job.moc"
    """
    analysis = analyse({"job.cpp": source})
    assert [str(each) for each in analysis.diagnostics() if "stand-in" not in each.message] == []
    assert "deprecated" in analysis.index.named("Job::size")[0].labels
    assert analysis.index.named("Job::old")[0].condition == "QT_VERSION < QT_VERSION_CHECK(5, 15, 0)"


def test_each_branch_of_a_file_of_members_belongs_to_the_class(holds):
    files = {
        "grid.hpp": 'namespace lib { template <class T> struct Grid {\n#include "all.hpp"\n}; }',
        "all.hpp": '#include "more/../more/ops.hpp"',
        "more/ops.hpp": "#ifdef __never\nint fast();\n#else\nint slow();\n#endif",
    }
    holds(files, "symbol lib::Grid::fast method\nsymbol lib::Grid::slow method")
