#pragma once
#ifdef __cplusplus
extern "C" {
#endif
/** Options of the C interface. */
typedef struct {
    int side;
    void (*log)(const char* text, ...);
    unsigned flags : 3;
    char name[16];
} grid_options;
union grid_value { int whole; float real; };
/** Opens a grid. @param options May be null. */
int grid_open(const grid_options* options);
#ifdef __cplusplus
}
#endif
