// flags: --target=x86_64-linux-gnu
extern __seg_gs int per_cpu;
int read(void) {
  __seg_gs int *near = &per_cpu;
  int *far = &per_cpu; // error: initializing an object of type 'int *' with '__seg_gs int *'
  __seg_gs int local; // error: the automatic variable 'local' cannot be in the address
  return *near + *(int *)(unsigned long)near;
}
