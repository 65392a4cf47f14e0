#include "runtime/script/guard/patterns.h"

#include <ctype.h>
#include <lauxlib.h>
#include <stdbool.h>
#include <string.h>

/* Lua gives up at 200 levels and at 32 captures. */
enum { DEEPEST = 220, MOST_CAPTURES = 32, STEPS_PER_CHECK = 1 << 14 };

typedef struct Search {
    const char *text, *pattern;
    size_t text_bytes, pattern_bytes, start;
    bool is_plain, may_anchor;
    lua_Integer most;
} Search;

typedef struct Capture {
    const char *start, *end; /* no end while it is open */
    bool is_position;
} Capture;

typedef struct Matcher {
    lua_State *L;
    SearchCheck *check;
    const char *text, *text_end, *pattern_end;
    size_t steps;
    int depth, count;
    bool is_refused; /* Lua raises here, so it looks no further */
    Capture captures[MOST_CAPTURES];
} Matcher;

static void spend(Matcher *matcher, size_t steps) {
    matcher->steps += steps;
    if (matcher->steps < STEPS_PER_CHECK) return;
    matcher->steps = 0;
    matcher->check(matcher->L);
}

static const char *refuse(Matcher *matcher) {
    matcher->is_refused = true;
    return NULL;
}

static int is_zero(int character) { return character == 0; }

static bool is_in_class(unsigned char character, unsigned char letter) {
    static const char letters[] = "acdglpsuwxz";
    static int (*const tests[])(int) = {isalpha, iscntrl, isdigit, isgraph,  islower, ispunct,
                                        isspace, isupper, isalnum, isxdigit, is_zero};
    const char *found = letter ? strchr(letters, tolower(letter)) : NULL;
    if (!found) return character == letter;
    return (tests[found - letters](character) != 0) == (islower(letter) != 0);
}

/* From the set's `[` to its `]`. */
static bool is_in_set(unsigned char character, const unsigned char *at, const unsigned char *last) {
    bool is_wanted = at[1] != '^';
    for (at += is_wanted ? 1 : 2; at < last; at++) {
        if (*at == '%') {
            if (is_in_class(character, *++at)) return is_wanted;
        } else if (at[1] == '-' && at + 2 < last) {
            if (at[0] <= character && character <= at[2]) return is_wanted;
            at += 2;
        } else if (*at == character) {
            return is_wanted;
        }
    }
    return !is_wanted;
}

/* Just past the character, class or set that starts here. */
static const char *item_end(Matcher *matcher, const char *item) {
    const char *end = matcher->pattern_end;
    if (*item != '[') return *item != '%' ? item + 1 : item + 1 < end ? item + 2 : refuse(matcher);
    const char *at = item + (item[1] == '^' ? 2 : 1);
    do {
        if (at >= end) return refuse(matcher);
        at += *at == '%' && at + 1 < end ? 2 : 1;
    } while (*at != ']');
    spend(matcher, (size_t)(at - item));
    return at + 1;
}

static bool item_takes(Matcher *matcher, const char *item, const char *end, char character) {
    const unsigned char *bytes = (const unsigned char *)item;
    spend(matcher, (size_t)(end - item));
    if (*item == '[') return is_in_set((unsigned char)character, bytes, bytes + (end - item) - 1);
    if (*item == '%') return is_in_class((unsigned char)character, bytes[1]);
    return *item == '.' || *item == character;
}

static bool item_fits(Matcher *matcher, const char *item, const char *end, const char *text) {
    return text < matcher->text_end && item_takes(matcher, item, end, *text);
}

static const char *past_balanced(Matcher *matcher, const char *text, const char *pair) {
    if (pair + 1 >= matcher->pattern_end) return refuse(matcher);
    if (text >= matcher->text_end || *text != pair[0]) return NULL;
    for (int open = 1; ++text < matcher->text_end; spend(matcher, 1)) {
        open += *text == pair[1] ? -1 : *text == pair[0];
        if (open == 0) return text + 1;
    }
    return NULL;
}

static const char *past_repeat(Matcher *matcher, const char *text, int number) {
    if (number < 1 || number > matcher->count || !matcher->captures[number - 1].end) return refuse(matcher);
    Capture capture = matcher->captures[number - 1];
    ptrdiff_t bytes = capture.end - capture.start;
    spend(matcher, (size_t)bytes / 8);
    bool fits = !capture.is_position && bytes <= matcher->text_end - text;
    return fits && memcmp(capture.start, text, (size_t)bytes) == 0 ? text + bytes : NULL;
}

/* Gives the rest of the pattern, if the text is at this frontier. */
static const char *past_frontier(Matcher *matcher, const char *text, const char *set) {
    const char *end = *set == '[' ? item_end(matcher, set) : refuse(matcher);
    if (!end) return NULL;
    bool was_in = item_takes(matcher, set, end, (char)(text > matcher->text ? text[-1] : 0));
    return !was_in && item_takes(matcher, set, end, *text) ? end : NULL;
}

// NOLINTBEGIN(misc-no-recursion): backtracking, to a depth of DEEPEST
static const char *match(Matcher *matcher, const char *text, const char *pattern);

static const char *match_capture(Matcher *matcher, const char *text, const char *pattern) {
    if (*pattern == '(') {
        if (matcher->count == MOST_CAPTURES) return refuse(matcher);
        bool is_position = pattern[1] == ')';
        matcher->captures[matcher->count++] = (Capture){text, is_position ? text : NULL, is_position};
        const char *end = match(matcher, text, pattern + 1 + is_position);
        matcher->count -= !end;
        return end;
    }
    int open = matcher->count - 1;
    while (open >= 0 && matcher->captures[open].end) open--;
    if (open < 0) return refuse(matcher);
    matcher->captures[open].end = text;
    const char *end = match(matcher, text, pattern + 1);
    if (!end) matcher->captures[open].end = NULL;
    return end;
}

/* An item with `*`, `+` or `-` at its end, which fits once at least. */
static const char *match_many(Matcher *matcher, const char *text, const char *item, const char *end) {
    const char *at = text;
    if (*end == '-') {
        for (;; at++) {
            const char *found = match(matcher, at, end + 1);
            if (found || matcher->is_refused || !item_fits(matcher, item, end, at)) return found;
        }
    }
    while (item_fits(matcher, item, end, at)) at++;
    for (const char *least = text + (*end == '+');; at--) {
        const char *found = match(matcher, at, end + 1);
        if (found || matcher->is_refused || at == least) return found;
    }
}

/* Takes a `%b`, a `%f` or a `%1`, if one is next. A misfit leaves one of the two null. */
static bool take_special(Matcher *matcher, const char **text, const char **pattern) {
    char letter = (*pattern)[1];
    if (**pattern != '%' || !(letter == 'b' || letter == 'f' || (letter >= '0' && letter <= '9'))) return false;
    if (letter == 'f') {
        *pattern = past_frontier(matcher, *text, *pattern + 2);
        return true;
    }
    *text = letter == 'b' ? past_balanced(matcher, *text, *pattern + 2) : past_repeat(matcher, *text, letter - '0');
    if (*text) *pattern += letter == 'b' ? 4 : 2;
    return true;
}

/* The same for a character, class or set. It gives true if that has settled the whole match, whose end `text` then is.
 */
static bool take_item(Matcher *matcher, const char **text, const char **pattern) {
    const char *item = *pattern;
    const char *end = *pattern = item_end(matcher, item);
    if (!end) return false;
    bool may_skip = *end == '*' || *end == '?' || *end == '-';
    if (!item_fits(matcher, item, end, *text)) {
        *pattern = may_skip ? end + 1 : NULL;
    } else if (*end == '?') {
        const char *found = match(matcher, *text + 1, ++*pattern);
        if (!found && !matcher->is_refused) return false;
        *text = found;
        return true;
    } else if (may_skip || *end == '+') {
        *text = match_many(matcher, *text, item, end);
        return true;
    } else {
        ++*text;
    }
    return false;
}

static const char *match_items(Matcher *matcher, const char *text, const char *pattern) {
    while (text && pattern && pattern < matcher->pattern_end) {
        spend(matcher, 1);
        if (*pattern == '(' || *pattern == ')') return match_capture(matcher, text, pattern);
        if (*pattern == '$' && pattern + 1 == matcher->pattern_end) return text == matcher->text_end ? text : NULL;
        if (!take_special(matcher, &text, &pattern) && take_item(matcher, &text, &pattern)) return text;
    }
    return pattern ? text : NULL;
}

static const char *match(Matcher *matcher, const char *text, const char *pattern) {
    if (matcher->depth == DEEPEST) return refuse(matcher);
    matcher->depth++;
    const char *end = match_items(matcher, text, pattern);
    matcher->depth--;
    return end;
}
// NOLINTEND(misc-no-recursion)

static bool has_plain(Matcher *matcher, const Search *search) {
    for (size_t at = search->start; at + search->pattern_bytes <= search->text_bytes; at++) {
        spend(matcher, search->text[at] == search->pattern[0] ? 1 + search->pattern_bytes / 16 : 1);
        if (memcmp(search->text + at, search->pattern, search->pattern_bytes) == 0) return true;
    }
    return false;
}

/* Returns how many matches it found. */
static lua_Integer rehearse(lua_State *L, SearchCheck *check, const Search *search) {
    Matcher matcher = {L,
                       check,
                       search->text,
                       search->text + search->text_bytes,
                       search->pattern + search->pattern_bytes,
                       .steps = STEPS_PER_CHECK};
    spend(&matcher, 0);
    if (search->is_plain) return has_plain(&matcher, search);
    bool is_anchored = search->may_anchor && *search->pattern == '^';
    const char *last_end = NULL;
    lua_Integer found = 0;
    for (size_t at = search->start; at <= search->text_bytes && found < search->most && !matcher.is_refused;) {
        matcher.count = 0;
        spend(&matcher, 1);
        const char *end = match(&matcher, search->text + at, search->pattern + is_anchored);
        if (end && end != last_end) {
            found++;
            last_end = end;
            at = (size_t)(end - search->text);
        } else {
            at++;
        }
        if (is_anchored) break;
    }
    return found;
}

static Search check_search(lua_State *L, int start_index) {
    Search search = {.may_anchor = true, .most = 1};
    search.text = luaL_checklstring(L, 1, &search.text_bytes);
    search.pattern = luaL_checklstring(L, 2, &search.pattern_bytes);
    lua_Integer start = start_index ? luaL_optinteger(L, start_index, 1) : 1;
    lua_Integer bytes = (lua_Integer)search.text_bytes;
    search.start = (size_t)(start > 0 ? start - 1 : start == 0 || start < -bytes ? 0 : bytes + start);
    return search;
}

void rehearse_find(lua_State *L, SearchCheck *check) {
    Search search = check_search(L, 3);
    bool is_pattern = false;
    for (size_t at = 0; at < search.pattern_bytes && !is_pattern; at++)
        is_pattern = search.pattern[at] && strchr("^$*+?.([%-", search.pattern[at]);
    search.is_plain = lua_toboolean(L, 4) || !is_pattern;
    rehearse(L, check, &search);
}

void rehearse_match(lua_State *L, SearchCheck *check) {
    Search search = check_search(L, 3);
    rehearse(L, check, &search);
}

void rehearse_gmatch(lua_State *L, SearchCheck *check) {
    Search search = check_search(L, 3);
    search.may_anchor = false;
    search.most = LUA_MAXINTEGER;
    rehearse(L, check, &search);
}

double rehearse_gsub(lua_State *L, SearchCheck *check) {
    Search search = check_search(L, 0);
    search.most = luaL_optinteger(L, 4, LUA_MAXINTEGER);
    double replacement_bytes = lua_type(L, 3) == LUA_TSTRING ? (double)lua_rawlen(L, 3) : 0;
    return (double)rehearse(L, check, &search) * replacement_bytes;
}
