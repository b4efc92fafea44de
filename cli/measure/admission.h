/* What a case needs of its worker: an open device, and its threads. */
#ifndef CLI_MEASURE_ADMISSION_H
#define CLI_MEASURE_ADMISSION_H

#include "cli/measure/trial.h"

/* Gives the group the case's device, which stays open, or says why the case cannot run here. */
bool group_admits(case_group *group, const planned_case *planned, error_info *error);

void close_devices(void);

#endif
