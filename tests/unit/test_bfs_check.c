#include "tests/unit/unit.h"

#include "cli/families/bfs/reference.h"

#include <stdlib.h>

/* From 0: 1 and 2 are at depth 1, 3 and 4 at depth 2, and 5 only leads in. */
#define EDGES "0 1\n0 2\n1 2\n1 3\n2 4\n3 0\n5 0\n"
static const uint32_t tree[] = {0, 0, 0, 1, 2, NO_PARENT};

static graph_file file;
static bfs_answer answer;

static int set_up(void **state) {
    (void)state;
    error_info error;
    file_content content = {.bytes = EDGES, .size = sizeof EDGES - 1, .name = strdup("edges")};
    const bool parsed =
        graph_parse(&file, &content, (graph_reading){.format = FORMAT_EDGES}, &error);
    content_free(&content);
    return !parsed || !answer_compute(&answer, &file.graph, &error);
}

static int tear_down(void **state) {
    (void)state;
    free(answer.depths);
    graph_file_free(&file);
    return 0;
}

TEST(each_kind_of_broken_tree_is_rejected) {
    const struct {
        uint32_t vertex, parent;
        const char *cause;
    } faults[] = {{0, 3, "the root"},          {0, NO_PARENT, "no parent"},
                  {4, NO_PARENT, "no parent"}, {5, 0, "unreachable"},
                  {2, 1, "not one level"},     {3, 0, "not one level"},
                  {3, 3, "not one level"},     {1, 5, "not one level"},
                  {3, 2, "no edge"},           {4, 0xDDDDDDDD, "not written"}};
    uint32_t known[COUNT_OF(tree)];
    memset(known, 0xFF, sizeof known);
    error_info error;
    assert_true(check_tree(&file.graph, &answer, tree, known, &error));
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        uint32_t parents[COUNT_OF(tree)];
        memcpy(parents, tree, sizeof tree);
        parents[faults[i].vertex] = faults[i].parent;
        assert_false(check_tree(&file.graph, &answer, parents, known, &error));
        assert_int_equal(error.kind, ERROR_WRONG);
        assert_contains(error.message, faults[i].cause);
    }
}

/* Depths are stored plus one. Both of these belong to a sound tree, but not to a breadth-first one.
 */
TEST(a_reference_that_is_too_deep_or_stops_early_is_rejected) {
    error_info error;
    assert_true(check_levels(&file.graph, &answer, &error));
    assert_false(check_levels(
        &file.graph, &(bfs_answer){.depth_bytes = 1, .depths = (uint8_t[]){1, 2, 3, 3, 4, 0}},
        &error));
    assert_false(check_levels(
        &file.graph, &(bfs_answer){.depth_bytes = 1, .depths = (uint8_t[]){1, 2, 2, 3, 0, 0}},
        &error));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_broken_tree_is_rejected),
        cmocka_unit_test(a_reference_that_is_too_deep_or_stops_early_is_rejected),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
