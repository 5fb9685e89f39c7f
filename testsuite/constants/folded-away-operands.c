int unknown, row[4];
int product = unknown * 0, masked = 0 & unknown, difference = unknown - unknown;
long aligned = (long)&row[1] - (long)row;
