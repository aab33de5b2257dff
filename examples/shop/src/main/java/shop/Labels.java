package shop;

import heapsip.Heapsip;
import heapsip.Operation;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Counts each request, and labels it with the name of its handler. The only class that knows of heapsip. */
@Configuration
class Labels implements WebMvcConfigurer, HandlerInterceptor {
    private static final String SCOPE = Labels.class.getName();

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(this);
    }

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        if (handler instanceof HandlerMethod method) {
            request.setAttribute(SCOPE, Heapsip.operation(method.getMethod().getName()).begin());
        }
        return true;
    }

    @Override
    public void afterCompletion(
            HttpServletRequest request, HttpServletResponse response, Object handler, Exception failure) {
        if (request.getAttribute(SCOPE) instanceof Operation.Scope scope) {
            scope.close();
        }
    }
}
