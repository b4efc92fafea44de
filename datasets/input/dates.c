#include "datasets/input/dates.h"

#include "datasets/input/numbers.h"

#include <stdio.h>
#include <time.h>

enum {
    MAX_DATE_BYTES = 80,
    MICROSECONDS = 1000000,
    MONTHS = 12,
    MAX_DAY = 31,
    TM_FIRST_YEAR = 1900
};

/* A space stands for any one of "-/., ", or for a comma or a point and a space. */
static const struct {
    const char *format;
    date_order order;
} forms[] = {
    {"%Y %m %d", DATES_AUTO}, {"%d %m %Y", DATES_DMY},  {"%m %d %Y", DATES_MDY},
    {"%d %b %Y", DATES_AUTO}, {"%b %d %Y", DATES_AUTO}, {"%Y %b %d", DATES_AUTO},
    {"%d %m %y", DATES_DMY},  {"%m %d %y", DATES_MDY},  {"%d %b %y", DATES_AUTO},
    {"%Y%m%d", DATES_AUTO},   {"%Y %m", DATES_AUTO},    {"%b %Y", DATES_AUTO},
    {"", DATES_AUTO},
};

static bool take(const char **at, const char *format, struct tm *time) {
    const char *end = strptime(*at, format, time);
    *at = end ? end : *at;
    return end != NULL;
}

static bool take_word(const char **at, const char *word) {
    const bool found = strncasecmp(*at, word, strlen(word)) == 0;
    *at += found ? strlen(word) : 0;
    return found;
}

/* Numbers are parted by one mark throughout, and never by spaces: "5 7 2024" is three numbers. */
static bool take_gap(const char **at, bool has_name, char *mark) {
    if (!**at || !strchr(has_name ? "-/., " : "-/.", **at) || (!has_name && *mark && **at != *mark))
        return false;
    *mark = *(*at)++;
    *at += **at == ' ' && (has_name || *mark == '.');
    return true;
}

/* strptime() takes a year of any length, and knows neither "3rd" nor "Sept". */
static bool take_field(const char **at, char field, bool has_name, struct tm *time) {
    const char *first = *at;
    if (*first == ' ' && field != 'd')
        return false;
    if (!take(at, (char[]){'%', field, '\0'}, time))
        return false;
    if (field == 'd' && has_name &&
        slice_is_among((slice){*at, *at + strnlen(*at, 2)}, "st nd rd th"))
        *at += 2;
    if (field == 'b' && strncasecmp(first, "sept", 4) == 0)
        *at += *at == first + 3;
    return field == 'Y' ? *at - first == 4 : field != 'y' || *at - first == 2;
}

static bool take_day(const char **at, const char *format, struct tm *time) {
    const bool has_name = strchr(format, 'b');
    char mark = '\0';
    if (has_name && take(at, "%a", time))
        *at += strspn(*at, ",. ");
    for (const char *next = format; *next; next++) {
        if (!(*next == ' ' ? take_gap(at, has_name, &mark)
                           : take_field(at, *++next, has_name, time)))
            return false;
    }
    /* 2024.03 and 20240301 are numbers. */
    return has_name || !*format || (strchr(format, 'd') ? mark || **at == 'T' : mark != '.');
}

static bool take_clock(const char **at, struct tm *time, int64_t *fraction) {
    const bool is_compact = strspn(*at, "0123456789") == strlen("hhmmss") && (*at)[-1] == 'T';
    if (!take(at, is_compact ? "%H%M%S" : "%H:%M", time))
        return false;
    if ((is_compact || take(at, ":%S", time)) && (**at == '.' || **at == ',') &&
        is_digit((*at)[1])) {
        for (int64_t weight = MICROSECONDS / 10; is_digit(*++*at); weight /= 10)
            *fraction += weight * (**at - '0');
    }
    *at += strspn(*at, " ");
    take_word(at, "\u202F");
    const bool is_afternoon = take_word(at, "pm");
    if (!is_afternoon && !take_word(at, "am"))
        return true;
    const bool is_hour = time->tm_hour >= 1 && time->tm_hour <= 12;
    time->tm_hour = time->tm_hour % 12 + (is_afternoon ? 12 : 0);
    return is_hour;
}

/* Other zones' names are left unread: IST and CST each stand for several. */
static void take_zone(const char **at, struct tm *time) {
    *at += strspn(*at, " ");
    const bool is_named = take_word(at, "UTC") || take_word(at, "GMT");
    if (take(at, "%z", time) && !is_named)
        take_word(at, " UTC");
}

static bool read_form(const char *text, size_t form, written_date *date) {
    const char *format = forms[form].format;
    struct tm time = {.tm_year = 1970 - TM_FIRST_YEAR, .tm_mday = 1};
    int64_t fraction = 0;
    const char *at = text;
    if (!take_day(&at, format, &time))
        return false;
    if (*format && *at) {
        if (!strchr(format, 'd') || !(take_word(&at, ", ") || strchr("Tt :", *at++)))
            return false;
        at += strspn(at, " ");
    }
    if ((at[-1] == 'T' || *at || !*format) && !take_clock(&at, &time, &fraction))
        return false;
    take_zone(&at, &time);
    const struct tm written = time;
    /* A leap second would roll into the next day, as the 30th of February does. */
    time.tm_sec = 0;
    const int64_t seconds = timegm(&time) + written.tm_sec - written.tm_gmtoff;
    const bool has_order = forms[form].order != DATES_AUTO;
    const bool has_short_year = strchr(format, 'y');
    const int32_t short_year = written.tm_year % 100;
    *date =
        (written_date){.microseconds = seconds * MICROSECONDS + fraction,
                       .reads_both_ways = has_order && written.tm_mday <= MONTHS &&
                                          written.tm_mday != written.tm_mon + 1,
                       .may_start_with_year = has_short_year && forms[form].order == DATES_DMY &&
                                              short_year >= 1 && short_year <= MAX_DAY,
                       .has_short_year = has_short_year,
                       .has_order = has_order,
                       .form = form};
    return !*at && time.tm_mday == written.tm_mday;
}

bool date_read(slice text, date_order order, written_date *date) {
    /* With a letter before the text, so that every letter has one before it. */
    char copy[MAX_DATE_BYTES] = " ";
    if (slice_is_empty(text) || slice_length(text) + 2 > sizeof copy)
        return false;
    memcpy(copy + 1, text.begin, slice_length(text));
    const size_t first = date->form;
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const size_t form = (first + i) % COUNT_OF(forms);
        if ((forms[form].order == DATES_AUTO || forms[form].order == order) &&
            read_form(copy + 1, form, date))
            return true;
    }
    return false;
}

bool slice_is_date(slice text) {
    written_date date = {0};
    return date_read(text, DATES_DMY, &date) || date_read(text, DATES_MDY, &date);
}
