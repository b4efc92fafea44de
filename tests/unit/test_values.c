#include "tests/unit/unit.h"

#include "cli/base/units.h"

static const bounds any = {1, (uint64_t)1 << 44};

static void expect_values(const char *text, const uint64_t *values, size_t count) {
    quantity_list list;
    error_info error;
    assert_true(parse_quantities(text, any, &list, &error));
    assert_int_equal(list.count, count);
    assert_memory_equal(list.items, values, count * sizeof *values);
}

TEST(every_spelling_of_a_size_is_binary) {
    const char *const spellings[] = {"32768", "32k", "32K", "32kB", "32KiB", "32 KB", " 32Ki "};
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        expect_values(spellings[i], (const uint64_t[]){32768}, 1);
    expect_values("1.5M,2G", (const uint64_t[]){1572864, 2147483648}, 2);
}

TEST(ranges_stop_at_their_last_step_within_the_end) {
    expect_values("1K..5K", (const uint64_t[]){1024, 2048, 4096}, 3);
    expect_values("3..48:4, 12, 7", (const uint64_t[]){3, 12, 48, 7}, 4);
}

TEST(bad_values_name_their_cause) {
    const char *const cases[][2] = {{"", "empty"},
                                    {"1,,2", "empty"},
                                    {"-1", "not a number"},
                                    {"0", "outside"},
                                    {"1.5", "whole"},
                                    {"3X", "not a number"},
                                    {"4K..1K", "ends before"},
                                    {"1..8:1", "factor"},
                                    {"1...8", "two dots"},
                                    {"99T", "outside"},
                                    {"1,000", "thousands"},
                                    {"0x10", "not a number"},
                                    {"nan", "not a number"},
                                    {"1..", "not a number"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        quantity_list list;
        error_info error;
        assert_false(parse_quantities(cases[i][0], any, &list, &error));
        assert_int_equal(error.kind, ERROR_INPUT);
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(a_misspelt_name_suggests_the_nearest) {
    const char *const names[] = {"seq", "omp", "ocl", NULL};
    size_t index = 0;
    error_info error;
    assert_true(parse_name("OCL", names, "back end", &index, &error));
    assert_int_equal(index, 2);
    assert_false(parse_name("opm", names, "back end", &index, &error));
    assert_contains(error.message, "did you mean 'omp'");
}

TEST(units_round_to_three_figures) {
    assert_string_equal(format_quantity(1536 * KIB), "1536K");
    assert_string_equal(format_bytes(1536 * KIB), "1.5 MiB");
    assert_string_equal(format_time(15120.5), "15.1 µs");
    assert_string_equal(format_time(999999), "1.00 ms");
    assert_string_equal(format_rate(6.93e10, "B/s"), "69.3 GB/s");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_of_a_size_is_binary),
        cmocka_unit_test(ranges_stop_at_their_last_step_within_the_end),
        cmocka_unit_test(bad_values_name_their_cause),
        cmocka_unit_test(a_misspelt_name_suggests_the_nearest),
        cmocka_unit_test(units_round_to_three_figures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
