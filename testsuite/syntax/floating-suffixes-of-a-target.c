// flags: --target=arm-linux-gnueabihf
double wide = 1.0f64;
double wider = 1.0f128; // error at `1.0`: unsupported suffix 'f128'
