// flags: --target=x86_64-linux-gnu
extern __seg_gs int per_cpu;
int read(void) {
  __seg_gs int *near = &per_cpu;
  int *far = &per_cpu; // error at `&`: incompatible address spaces: initializing 'int *' with '__seg_gs int *'
  __seg_gs int local; // error at `local`: local variable 'local' cannot be in the address space '__seg_gs'
  return *near + *(int *)(unsigned long)near;
}
