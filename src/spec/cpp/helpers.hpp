// An input validator, written by minijudge from the problem's spec.
//
// It reads an input from stdin, and allows only single spaces, a line end after every line, and
// plainly written numbers. Arguments such as n=1..100 or len(s)=5 narrow the bounds of a name.
// It needs C++17, and a 64-bit GCC or Clang. The spec itself is read_input(), near the end.

#include <algorithm>
#include <cstdio>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

// Every value is given its name, whether or not a later bound uses it.
#pragma GCC diagnostic ignored "-Wunused-variable"
#pragma GCC diagnostic ignored "-Wunused-but-set-variable"

struct Invalid {
    std::string reason;
};

struct Input {
    std::string text;
    std::size_t at = 0;
    std::size_t token_start = 0;
    bool line_has_token = false;
    long idle_blocks = 0;
} input;

inline void require(bool holds, const char *reason) {
    if (!holds) throw Invalid{reason};
}

// 128 bits. Overflow makes the input invalid, and division rounds down.
struct Int {
    __extension__ using Bits = __int128;
    Bits bits;

    Int(Bits bits = 0) : bits(bits) {}

    static Int fitting(bool overflowed, const Bits &bits) {
        require(!overflowed, "the arithmetic of the spec does not fit in 128 bits");
        return bits;
    }
    friend Int operator+(Int a, Int b) { return fitting(__builtin_add_overflow(a.bits, b.bits, &a.bits), a.bits); }
    friend Int operator-(Int a, Int b) { return fitting(__builtin_sub_overflow(a.bits, b.bits, &a.bits), a.bits); }
    friend Int operator*(Int a, Int b) { return fitting(__builtin_mul_overflow(a.bits, b.bits, &a.bits), a.bits); }
    friend Int operator/(Int a, Int b) {
        require(b != 0, "the spec divides by zero");
        if (b == -1) return 0 - a;
        return a.bits / b.bits - (a.bits % b.bits != 0 && (a < 0) != (b < 0));
    }
    friend Int operator%(Int a, Int b) {
        const Int quotient = a / b;
        const bool is_rounded = quotient != a.bits / b.bits;
        return a.bits % b.bits + (is_rounded ? b.bits : 0);
    }
    friend bool operator==(Int a, Int b) { return a.bits == b.bits; }
    friend bool operator!=(Int a, Int b) { return a.bits != b.bits; }
    friend bool operator<=(Int a, Int b) { return a.bits <= b.bits; }
    friend bool operator<(Int a, Int b) { return a.bits < b.bits; }
    friend bool operator>(Int a, Int b) { return a.bits > b.bits; }
};

// Only the plain spelling: no +5, 007, -0, .5 or 1e3. The value is in units of the last digit.
inline bool parse_number(std::string_view text, int digits, Int &value) {
    const bool is_negative = !text.empty() && text[0] == '-';
    text.remove_prefix(is_negative);
    const std::size_t point = std::min(text.find('.'), text.size());
    const int given = point < text.size() ? int(text.size() - point - 1) : 0;
    if (point == 0 || (text[0] == '0' && point > 1)) return false;
    if (point < text.size() && (given < 1 || given > digits)) return false;
    Int::Bits bits = 0;
    for (std::size_t at = 0; at < text.size() + (digits - given); at++) {
        if (at == point && given > 0) continue;
        const int digit = at < text.size() ? text[at] - '0' : 0;
        if (digit < 0 || digit > 9 || __builtin_mul_overflow(bits, 10, &bits)) return false;
        if (__builtin_add_overflow(bits, is_negative ? -digit : digit, &bits)) return false;
    }
    value = bits;
    return bits != 0 || !is_negative;
}

inline std::string show(Int value, int digits = 0) {
    std::string text;
    for (Int::Bits rest = value.bits; rest != 0 || int(text.size()) <= digits; rest /= 10) {
        text.insert(text.begin(), char('0' + (rest < 0 ? -(rest % 10) : rest % 10)));
    }
    if (digits > 0) text.insert(text.size() - digits, ".");
    return value < 0 ? "-" + text : text;
}

// What an argument such as n=1..100 asks for.
struct Range {
    std::string name;
    Int lo, hi;
};
std::vector<Range> ranges;

// The values of a name, or the lengths of a word. A decimal is in units of its last digit.
struct Bounds {
    const char *name;
    Int lo, hi;
    int digits;
    std::vector<std::pair<Int, Int>> holes;

    Bounds(const char *name, Int least, Int most, int digits = 0) : name(name), lo(least), hi(most), digits(digits) {
        for (const Range &range : ranges) {
            if (range.name != name) continue;
            Int unit = 1;
            for (int digit = 0; digit < digits; digit++) unit = unit * 10;
            lo = std::max(lo, range.lo * unit);
            hi = std::min(hi, range.hi * unit);
        }
    }
    Bounds &except(Int first, Int last) {
        holes.emplace_back(first, last);
        return *this;
    }
    Bounds &except(Int value) { return except(value, value); }
    const std::pair<Int, Int> *hole_around(Int value) const {
        for (const auto &hole : holes) {
            if (hole.first <= value && value <= hole.second) return &hole;
        }
        return nullptr;
    }
    void check(Int value) const {
        if (lo <= value && value <= hi && !hole_around(value)) return;
        const std::string range = show(lo, digits) + ".." + show(hi, digits);
        const std::string fault = hole_around(value) ? "which is left out of " : "outside ";
        throw Invalid{"`" + std::string(name) + "` is " + show(value, digits) + ", " + fault + range};
    }
};

inline bool take(char letter) {
    if (input.at == input.text.size() || input.text[input.at] != letter) return false;
    input.at++;
    return true;
}

// The next value of the line, up to `end` or the end of the line. It is empty if there is none.
inline std::string_view next_token(char end) {
    const bool has_space = input.line_has_token && take(' ');
    const std::string_view text = input.text;
    input.token_start = input.at;
    while (input.at < text.size() && text[input.at] != end && text[input.at] != '\n') input.at++;
    require(input.at > input.token_start || !has_space, "expected a value after the space");
    input.line_has_token |= input.at > input.token_start;
    return text.substr(input.token_start, input.at - input.token_start);
}

inline void end_line() {
    input.token_start = input.at;
    require(take('\n'), "expected the end of the line");
    input.line_has_token = false;
}

inline void end_input() {
    input.token_start = input.at;
    require(input.at == input.text.size(), "expected the end of the input");
}

//: big(
inline Int big(const char *text) {
    Int value;
    parse_number(text, 0, value);
    return value;
}

//: smaller( larger(
inline Int smaller(Int a, Int b) { return std::min(a, b); }
inline Int larger(Int a, Int b) { return std::max(a, b); }

//: power(
inline Int power(Int base, Int exponent) {
    require(0 <= exponent, "the spec has a negative power");
    // Past 128 only the parity matters: every base but 0, 1 and -1 overflows.
    Int result = 1;
    for (Int left = std::min(exponent, 128 + exponent % 2); left > 0; left = left - 1) result = result * base;
    return result;
}

//: read_number( on_decimal
void (*on_decimal)(Int value, int digits, char end) = nullptr;

inline Int read_number(const Bounds &bounds, char end = ' ') {
    Int value;
    if (!parse_number(next_token(end), bounds.digits, value)) {
        const std::string kind = bounds.digits == 0 ? "integer" : "number with at most " + show(bounds.digits) + " digits after the point";
        throw Invalid{"expected a plainly written " + kind + " for `" + bounds.name + "`"};
    }
    bounds.check(value);
    if (bounds.digits > 0 && on_decimal) on_decimal(value, bounds.digits, end);
    return value;
}

//: read_choice(
inline std::string read_choice(const char *name, std::initializer_list<std::string_view> words, char end = ' ') {
    const std::string_view token = next_token(end);
    if (std::find(words.begin(), words.end(), token) != words.end()) return std::string(token);
    throw Invalid{"this is none of the words that `" + std::string(name) + "` can be"};
}

//: read_word(
inline std::string read_word(const Bounds &lengths, std::string_view alphabet, char end = ' ') {
    const std::string_view word = next_token(end);
    if (const std::size_t stray = word.find_first_not_of(alphabet); stray != word.npos) {
        input.token_start += stray;
        throw Invalid{"expected one of \"" + std::string(alphabet) + "\""};
    }
    lengths.check(word.size());
    return std::string(word);
}

//: read_mark(
inline void read_mark(char mark) {
    input.token_start = input.at;
    if (!take(mark)) throw Invalid{std::string("expected \"") + mark + "\""};
    input.line_has_token = false;
}

//: Loop
// A position that goes through a range, or a loop of so many turns.
struct Loop : Int {
    Int last;
    bool has_begun = false;
    std::size_t turn_start = 0;

    Loop(Int first, Int last) : Int(first), last(last) {}
    static Loop times(Int count) {
        require(0 <= count, "a count of the spec is negative");
        return Loop(1, count);
    }
    bool next() {
        if (has_begun) {
            input.idle_blocks += turn_start == input.at;
            require(input.idle_blocks <= 1000000, "too many blocks have nothing in them");
            if (*this == last) return false;
            bits++;
        }
        has_begun = true;
        turn_start = input.at;
        return *this <= last;
    }
};

//: BlocksToEnd
// Counts blocks up to the end of the input.
struct BlocksToEnd : Int {
    Bounds counts;

    explicit BlocksToEnd(const Bounds &counts) : counts(counts) {}
    bool next() {
        if (input.at < input.text.size()) return ++bits;
        counts.check(*this);
        return false;
    }
};

//: BlocksUntil
// Counts blocks up to a last line. No block may start with a line that differs from it only in its
// spaces, or in how it spells a decimal.
struct BlocksUntil : Int {
    static inline std::vector<BlocksUntil *> under_way;
    Bounds counts;
    std::string_view last_line;
    // The block's first line is like the last line up to `at`, and `rest` is left of the last line.
    bool is_alike = false;
    std::size_t at = 0;
    std::string_view rest;

    BlocksUntil(const Bounds &counts, std::string_view last_line) : counts(counts), last_line(last_line) {
        under_way.push_back(this);
        on_decimal = compare_decimal;
    }
    ~BlocksUntil() { under_way.pop_back(); }

    bool next() {
        require(!is_alike || line_from(at) != rest, "a block starts with the line that ends its repeat");
        input.token_start = input.at;
        if (input.at == input.text.size()) throw Invalid{"expected the line \"" + std::string(last_line) + "\""};
        const std::string_view line = line_from(input.at);
        is_alike = with_single_spaces(line) != last_line;
        at = input.at;
        rest = last_line;
        if (is_alike) return ++bits;
        require(line == last_line, "this line has stray spaces");
        counts.check(*this);
        input.at += line.size();
        end_line();
        return false;
    }

private:
    static std::string_view line_from(std::size_t start) {
        const std::string_view text = std::string_view(input.text).substr(start);
        return text.substr(0, text.find('\n'));
    }
    static std::string with_single_spaces(std::string_view line) {
        std::string tidy;
        for (std::size_t index = 0; index < line.size(); index++) {
            if (line[index] == ' ') continue;
            if (!tidy.empty() && line[index - 1] == ' ') tidy += ' ';
            tidy += line[index];
        }
        return tidy;
    }
    static void compare_decimal(Int value, int digits, char end) {
        for (BlocksUntil *blocks : under_way) {
            const std::size_t gap = input.token_start - blocks->at;
            if (!blocks->is_alike || input.text.compare(blocks->at, gap, blocks->rest.substr(0, gap)) != 0) continue;
            const std::string_view token = blocks->rest.substr(gap, blocks->rest.find(end, gap) - gap);
            Int wanted;
            blocks->is_alike = parse_number(token, digits, wanted) && wanted == value;
            blocks->rest.remove_prefix(gap + token.size());
            blocks->at = input.at;
        }
    }
};

//: length(
inline Int length(const std::string &word) { return word.size(); }

//: item(
// Numbered from 0.
template <class Items> auto item(const Items &items, Int index) {
    require(0 <= index && index < items.size(), "the spec has an index outside its array or word");
    return items[index.bits];
}

//: sum_of(
inline Int sum_of(const std::vector<Int> &items) {
    Int sum = 0;
    for (Int each : items) sum = sum + each;
    return sum;
}

//: min_of( max_of(
// The least of no items is the most that one could be, and the other way round.
inline Int min_of(const std::vector<Int> &items, const Bounds &bounds) {
    if (!items.empty()) return *std::min_element(items.begin(), items.end());
    Int most = bounds.hi;
    while (const auto *hole = bounds.hole_around(most)) most = hole->first - 1;
    return std::max(most, bounds.lo);
}
inline Int max_of(const std::vector<Int> &items, const Bounds &bounds) {
    if (!items.empty()) return *std::max_element(items.begin(), items.end());
    Int least = bounds.lo;
    while (const auto *hole = bounds.hole_around(least)) least = hole->second + 1;
    return least;
}

//: count_of(
template <class Items> Int count_of(const Items &items, const Items &wanted) {
    Int::Bits count = 0;
    for (const auto &each : items) count += std::find(wanted.begin(), wanted.end(), each) != wanted.end();
    return count;
}

//: Total
struct Total : Int {
    const char *reason;
    std::optional<Int> least, most;

    // With no limits, it is a part of a total further out.
    Total(const char *reason, std::optional<Int> least, std::optional<Int> most) : reason(reason), least(least), most(most) {}
    void add(Int amount) { bits = (amount + bits).bits; }
    void finish() const { require(least.value_or(bits) <= bits && bits <= most.value_or(bits), reason); }
};

//: Ordered
struct Ordered {
    const char *name;
    std::string_view order;
    std::optional<Int> previous = {};

    void add(Int value) {
        if (previous && (order == "ascending" ? value < *previous : value > *previous)) {
            throw Invalid{"`" + std::string(name) + "` must be in " + std::string(order) + " order"};
        }
        previous = value;
    }
};

//: key_of(
inline std::string key_part(Int value) {
    const long long low = static_cast<long long>(value.bits);
    if (low == value.bits) return 's' + std::string(reinterpret_cast<const char *>(&low), sizeof low);
    return 'l' + std::string(reinterpret_cast<const char *>(&value.bits), sizeof value.bits);
}
inline std::string key_part(char letter) { return {letter}; }
inline std::string key_part(const std::string &word) { return word + '\n'; }

// Equal only for equal values.
template <class... Parts> std::string key_of(const Parts &...parts) { return (key_part(parts) + ...); }

//: Distinct
struct Distinct {
    std::unordered_set<std::string> keys;

    template <class... Parts> void add(const Parts &...parts) {
        require(keys.insert(key_of(parts...)).second, "this is there twice, but must be distinct");
    }
};

//: DistinctRows
struct DistinctRows {
    Distinct items;

    template <class Row> void add(const Row &row) {
        for (const auto &each : row) items.add(each);
    }
};

//: Avoided
struct Avoided {
    std::unordered_set<std::string> keys;

    explicit Avoided(const std::vector<Int> &items) {
        for (Int each : items) keys.insert(key_of(each));
    }
    void check(Int value) const { require(keys.count(key_of(value)) == 0, "this is an item of an array that it must avoid"); }
};

//: Symmetric
// For each row to come, the items that it must start with.
struct Symmetric {
    std::vector<std::string> columns;
    std::size_t rows = 0;

    template <class Row> void add(const Row &row) {
        columns.resize(row.size());
        std::string start;
        for (std::size_t at = 0; at < row.size(); at++) (at < rows ? start : columns[at]) += key_of(row[at]);
        require(columns[rows].compare(0, start.size(), start) == 0, "the rows must be symmetric");
        std::string().swap(columns[rows++]);
    }
};

//: check_balance(
// `pairs` has each opening letter before its closing one.
inline void check_balance(const std::string &word, std::string_view pairs) {
    std::string awaited;
    for (const char letter : word) {
        if (const std::size_t at = pairs.find(letter); at % 2 == 0) {
            awaited += pairs[at + 1];
        } else {
            require(!awaited.empty() && awaited.back() == letter, "a bracket closes none of its kind");
            awaited.pop_back();
        }
    }
    require(awaited.empty(), "a bracket is never closed");
}

//: Automaton
// A regular expression, as a table. A state has a row: whether a word can end there, and then the
// next state for each class of letters, or -1. The first state is 0.
struct Automaton {
    const char *expression;
    std::vector<std::string_view> classes;
    std::vector<int> table;

    void check(const std::string &word) const {
        const std::size_t row = 1 + classes.size();
        int state = 0;
        for (const char letter : word) {
            std::size_t column = 0;
            while (classes[column].find(letter) == std::string_view::npos) column++;
            state = table[state * row + 1 + column];
            if (state < 0) break;
        }
        if (state < 0 || table[state * row] == 0) throw Invalid{std::string("expected a match of ") + expression};
    }
};

//: Graph
// Only the vertices that an edge touches take memory.
struct Graph {
    enum Rule { simple = 1, connected = 2, dag = 4, reachable = 8, route = 16 };

    Graph(Int first, Int last, int rules) : first(first), last(last), rules(rules) {}
    void add(Int from, Int to) {
        const Int low = std::min(from, to), high = std::max(from, to);
        require(first <= low && high <= last, "this edge has an end that is not a vertex");
        if (rules & simple) require(low != high && pairs.insert(key_of(low, high)).second, "this edge is a loop, or is there twice");
        const int start = number(from);
        edges.emplace_back(start, number(to));
    }
    void finish() {
        if (last < first) return;
        if (rules & connected) require(are_all(reached(true)), "the edges must connect every vertex");
        if (rules & dag) require(is_acyclic(), "the edges must form no cycle");
        if (rules & reachable) require(are_all(reached(false)), "a path must lead from the first vertex to each");
        if (rules & route) {
            const int goal = number(last);
            require(reached(false)[goal], "a path must lead from the first vertex to the last");
        }
    }

private:
    Int first, last;
    int rules;
    std::unordered_map<std::string, int> numbers;
    std::unordered_set<std::string> pairs;
    std::vector<std::pair<int, int>> edges;

    bool is_acyclic() const {
        const auto next = neighbours(false);
        std::vector<int> entering(next.size()), done;
        for (const auto &edge : edges) entering[edge.second]++;
        for (int vertex = 0; vertex < int(next.size()); vertex++) {
            if (entering[vertex] == 0) done.push_back(vertex);
        }
        for (std::size_t at = 0; at < done.size(); at++) {
            for (const int to : next[done[at]]) {
                if (--entering[to] == 0) done.push_back(to);
            }
        }
        return done.size() == next.size();
    }
    bool are_all(const std::vector<bool> &marks) const { return std::count(marks.begin(), marks.end(), true) == last - first + 1; }
    int number(Int vertex) { return numbers.try_emplace(key_of(vertex), int(numbers.size())).first->second; }
    std::vector<std::vector<int>> neighbours(bool both_ways) const {
        std::vector<std::vector<int>> next(numbers.size());
        for (const auto &[from, to] : edges) {
            next[from].push_back(to);
            if (both_ways) next[to].push_back(from);
        }
        return next;
    }
    std::vector<bool> reached(bool both_ways) {
        std::vector<int> queue{number(first)};
        const auto next = neighbours(both_ways);
        std::vector<bool> marks(next.size());
        marks[queue[0]] = true;
        for (std::size_t at = 0; at < queue.size(); at++) {
            for (const int to : next[queue[at]]) {
                if (!marks[to]) queue.push_back(to);
                marks[to] = true;
            }
        }
        return marks;
    }
};
