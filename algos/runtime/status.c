#include "algos/runtime/base.h"

static const char *const messages[] = {
    [PB_OK] = "success",
    [PB_ERROR_NULL] = "a pointer that the call needs is null",
    [PB_ERROR_TYPE] = "the key type or the layout is unknown",
    [PB_ERROR_OPTIONS] = "an option is out of range",
    [PB_ERROR_TOO_LARGE] = "there are more keys, segments, vertices or arcs than the limit",
    [PB_ERROR_OFFSETS] = "the offsets must start at 0 and never fall",
    [PB_ERROR_CODE] = "a code needs at least 1 data and 1 parity shard, and at most 256 in all",
    [PB_ERROR_SHARD] = "a shard number is out of range or repeated, or too many shards are lost",
    [PB_ERROR_SHARD_SIZE] = "the shard size is not a multiple of 8 packets",
    [PB_ERROR_GRAPH] = "a list names a vertex that does not exist, or the in-lists do not match",
    [PB_ERROR_ROOT] = "the root is not a vertex of the graph",
    [PB_ERROR_PLAN] = "the arguments are not those that the plan was made for",
    [PB_ERROR_BUFFER] = "a workspace or device buffer is too small, or is not padded as required",
    [PB_ERROR_UNSUPPORTED] =
        "the method cannot give this order, or does not take this kind of input",
    [PB_ERROR_MEMORY] = "out of memory",
    [PB_ERROR_QUEUE] = "the OpenCL queue must be in order",
    [PB_ERROR_DEVICE_LIMIT] = "the job is too large for the device",
    [PB_ERROR_DEVICE] = "the device or its driver failed",
    [PB_ERROR_PARITY] = "the parity does not match the data",
    [PB_ERROR_FILE] = "the file cannot be read",
    [PB_ERROR_PROFILE] = "the profile is damaged, or has an unknown version or a bad value",
};

const char *pb_status_message(pb_status status) {
    return (size_t)status < COUNT_OF(messages) ? messages[status] : "unknown status";
}

const char *pb_version(void) {
    return PB_VERSION;
}
