"""The names of the standard libraries' headers."""

_C = """assert ctype errno fenv float inttypes limits locale math setjmp signal stdarg stddef stdint stdio stdlib
    string time uchar wchar wctype"""
_POSIX = """complex stdalign stdatomic stdbool tgmath threads alloca dirent dlfcn endian fcntl features getopt malloc
    memory poll pthread sched semaphore strings syslog termios unistd sys/mman sys/resource sys/socket sys/stat sys/time
    sys/types sys/wait"""
_CPP = """algorithm any array atomic barrier bit bitset charconv chrono codecvt compare complex concepts
    condition_variable deque exception filesystem format forward_list fstream functional future initializer_list
    iomanip ios iosfwd iostream istream iterator latch limits list locale map memory memory_resource mutex new numbers
    numeric optional ostream queue random ranges ratio regex semaphore set shared_mutex source_location span sstream
    stack stdexcept stop_token streambuf string string_view system_error thread tuple type_traits typeindex typeinfo
    unordered_map unordered_set utility valarray variant vector version"""

CPP_LIBRARY = frozenset({*_CPP.split(), *(form for name in _C.split() for form in (f"c{name}", f"{name}.h"))})
"""These may be included in any order and any company."""
STANDARD = CPP_LIBRARY | {f"{name}.h" for name in _POSIX.split()}
