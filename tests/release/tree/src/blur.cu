/** Blurs one cell. */
__global__ void blur_kernel(float* cells) { cells[threadIdx.x] /= 2; }
void blur(float* cells) { blur_kernel<<<1, 32>>>(cells); }
