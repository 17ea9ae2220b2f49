// An argument that starts with "-", or has no "=", is meant for some other validator.
bool add_range(const std::string &argument) {
    const std::size_t sign = argument.find('='), dots = argument.find("..");
    if (sign == argument.npos || argument[0] == '-') return true;
    Range range{argument.substr(0, sign), 0, 0};
    const std::string lo = argument.substr(sign + 1, dots - sign - 1);
    const std::string hi = dots == argument.npos ? lo : argument.substr(dots + 2);
    if (!parse_number(lo, 0, range.lo) || !parse_number(hi, 0, range.hi)) return false;
    ranges.push_back(range);
    return std::count(RANGE_NAMES.begin(), RANGE_NAMES.end(), range.name) > 0;
}

int main(int count, char **arguments) {
    for (int index = 1; index < count; index++) {
        if (add_range(arguments[index])) continue;
        std::fprintf(stderr, "%s: expected a name of the spec and plain integers, as in n=1..100\n", arguments[index]);
        return 2;
    }
    static char buffer[1 << 16];
    while (const std::size_t size = std::fread(buffer, 1, sizeof buffer, stdin)) input.text.append(buffer, size);
    try {
        read_input();
        return EXIT_VALID;
    } catch (const Invalid &invalid) {
        const std::string before = input.text.substr(0, input.token_start);
        const long line = 1 + std::count(before.begin(), before.end(), '\n');
        const long column = long(before.size() - before.rfind('\n'));
        std::fprintf(stderr, "%ld:%ld: %s\n", line, column, invalid.reason.c_str());
        return EXIT_INVALID;
    }
}
