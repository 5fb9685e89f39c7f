typedef union { int *whole; const char *text; } either __attribute__((transparent_union));
void take(either); // note at `take`: declared here
void give(int n, long wide) {
  take(&n);
  take("text");
  take(0);
  take(&wide); // error at `&`: incompatible types: passing 'long *' where 'either' is expected (argument 1 of 'take')
}
