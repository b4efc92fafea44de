#include "datasets/key_formats/key_list.h"

const char *const key_type_names[] = {"u32", "i32", "f32", "u64", "i64", "f64", NULL};
const char *const key_format_names[] = {"text", "raw", "npy", "sosd", "pbbs", NULL};
