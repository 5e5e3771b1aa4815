#include <tickwork/app/app.hpp>

#include "crates.hpp"

int main(int argc, char** argv) {
    return tw::run(argc, argv, crates::settings(), crates::set_up);
}
