#include <tickwork/app/command.hpp>

#include <vector>

int main(int argc, char** argv) {
    return tw::run_command(std::vector<std::string>(argv, argv + argc));
}
