#include "tests/unit/unit.h"

#include "cli/machine/capacity.h"
#include "cli/machine/counters.h"
#include "datasets/file.h"
#include "datasets/support/text.h"

#include <stdlib.h>

/* Under the working directory, which the test runner makes afresh. */
static void put(const char *root, const char *folder, const char *name, const char *text) {
    char *directory = text_new("%s/%s", root, folder);
    error_info error;
    assert_true(directory_create(directory, &error));
    assert_true(file_write(directory, name, text, strlen(text), &error));
    free(directory);
}

TEST(without_a_cgroup_the_system_decides) {
    put("plain", "proc", "meminfo", "MemTotal: 9000 kB\nMemAvailable:   5000 kB\n");
    assert_int_equal(memory_available_under("plain"), 5000 * KIB);
}

TEST(a_parent_s_limit_binds_and_its_file_cache_counts_as_free) {
    put("v2", "proc", "meminfo", "MemAvailable: 5000 kB\n");
    put("v2", "proc/self", "cgroup", "0::/jobs/one\n");
    put("v2", "sys/fs/cgroup/jobs/one", "memory.max", "max\n");
    put("v2", "sys/fs/cgroup/jobs", "memory.max", "1000\n");
    put("v2", "sys/fs/cgroup/jobs", "memory.current", "700\n");
    put("v2", "sys/fs/cgroup/jobs", "memory.stat", "anon 600\ninactive_file 100\n");
    assert_int_equal(memory_available_under("v2"), 400);
    put("v2", "sys/fs/cgroup/jobs", "memory.high", "900\n");
    assert_int_equal(memory_available_under("v2"), 300);
}

TEST(a_container_sees_its_version_1_group_at_the_mount_point) {
    put("v1", "proc/self", "cgroup", "5:cpu:/docker/a\n4:memory:/docker/a\n");
    put("v1", "sys/fs/cgroup/memory", "memory.limit_in_bytes", "2000\n");
    put("v1", "sys/fs/cgroup/memory", "memory.usage_in_bytes", "500\n");
    assert_int_equal(memory_available_under("v1"), 1500);
}

TEST(the_tightest_cpu_quota_binds_and_is_rounded_down) {
    put("quota", "proc/self", "cgroup", "0::/jobs/one\n");
    put("quota", "sys/fs/cgroup/jobs/one", "cpu.max", "max 100000\n");
    assert_int_equal(cpu_quota_under("quota"), SIZE_MAX);
    put("quota", "sys/fs/cgroup/jobs", "cpu.max", "175000 50000\n");
    assert_int_equal(cpu_quota_under("quota"), 3);
    put("quota", "sys/fs/cgroup/jobs/one", "cpu.max", "20000 100000\n");
    assert_int_equal(cpu_quota_under("quota"), 1);
}

TEST(version_1_has_its_quota_in_two_files) {
    put("old", "proc/self", "cgroup", "5:cpuset:/a\n4:cpu,cpuacct:/docker/a\n");
    put("old", "sys/fs/cgroup/cpu", "cpu.cfs_period_us", "100000\n");
    put("old", "sys/fs/cgroup/cpu", "cpu.cfs_quota_us", "-1\n");
    assert_int_equal(cpu_quota_under("old"), SIZE_MAX);
    put("old", "sys/fs/cgroup/cpu", "cpu.cfs_quota_us", "400000\n");
    assert_int_equal(cpu_quota_under("old"), 4);
}

TEST(each_kind_of_core_has_a_pmu) {
    uint64_t types[MAX_PMUS];
    put("pmus", "sys/bus/event_source/devices/power", "cpumask", "0\n");
    put("pmus", "sys/bus/event_source/devices/cpu_core", "cpus", "0-15\n");
    put("pmus", "sys/bus/event_source/devices/cpu_core", "type", "4\n");
    assert_true(core_pmus_under("pmus", types) == 1 && types[0] == 0);
    put("pmus", "sys/bus/event_source/devices/cpu_atom", "cpus", "16-23\n");
    put("pmus", "sys/bus/event_source/devices/cpu_atom", "type", "10\n");
    assert_true(core_pmus_under("pmus", types) == 2 && types[0] == 10 && types[1] == 4);
}

/* Each PMU is enabled all the time, and runs while the thread is on its kind of core. */
TEST(a_thread_that_moves_between_kinds_is_counted_once) {
    const counter_reading sum =
        counter_sum((counter_reading){700, 100, 70}, (counter_reading){200, 100, 30});
    assert_true(sum.count == 900 && sum.enabled_ns == 100 && sum.running_ns == 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_a_cgroup_the_system_decides),
        cmocka_unit_test(a_parent_s_limit_binds_and_its_file_cache_counts_as_free),
        cmocka_unit_test(a_container_sees_its_version_1_group_at_the_mount_point),
        cmocka_unit_test(the_tightest_cpu_quota_binds_and_is_rounded_down),
        cmocka_unit_test(version_1_has_its_quota_in_two_files),
        cmocka_unit_test(each_kind_of_core_has_a_pmu),
        cmocka_unit_test(a_thread_that_moves_between_kinds_is_counted_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
