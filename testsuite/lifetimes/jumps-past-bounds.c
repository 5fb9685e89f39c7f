void jump(int n) {
  goto before;
before:;
  goto after; // error at `goto`: 'goto' jumps into the scope of 'array', which has a variably modified type
  int array[n]; // note at `array`: declared here
after:
  if (n) goto before;
  switch (n) {
    typedef int row[n]; // note at `row`: declared here
  case 1:; // error at `case`: 'switch' jumps into the scope of 'row', which has a variably modified type
  }
  switch (n) { case 1: { int inner[n]; } case 2:; }
}
